import type { JSX } from "preact";
import { Count } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { CELL_NAMES, sideOf } from "./matrix.tsx";
import { Rule } from "./rule.tsx";
import { Slider } from "./slider.tsx";
import type { View } from "./view.ts";
import "./threshold-bar.css";

const CELLS = ["tp", "fn", "fp", "tn"] as const;

/** The bar gives a view a compact slider, the rule and the four counts, apart from those that it has itself. */
export function ThresholdBar({ has = [] }: Pick<View, "has">): JSX.Element {
  const { point } = usePanel();
  return (
    <div class="threshold-bar">
      {!has.includes("scores") && <Slider label={`Threshold ${point.threshold}`} />}
      <Rule isShort isFixed />
      {!has.includes("matrix") && <Cells />}
    </div>
  );
}

export function Cells(): JSX.Element {
  const { point } = usePanel();
  return (
    <p class="options cells">
      {CELLS.map((cell) => (
        <span key={cell} class={sideOf(cell)}>
          <Count name={cell} text={point.counts[cell]} />{" "}
          <abbr title={CELL_NAMES[cell]}>{cell.toUpperCase()}</abbr>
        </span>
      ))}
    </p>
  );
}
