import type { JSX } from "preact";
import { SHARE } from "../../core/core.ts";
import { binding, Checkbox, Select, Switch } from "../../widgets/controls.tsx";
import { PercentField } from "../../widgets/fields.tsx";
import { Menu } from "../../widgets/menu.tsx";
import { usePanel } from "../../widgets/panel-context.tsx";

const TERMS = { ml: "Machine learning", clinical: "Clinical" };

const LAYOUTS = {
  scores: "as the score chart",
  "negative-first": "true class in rows, negative first (scikit-learn)",
  "positive-first": "true class in rows, positive first",
  "predicted-rows": "prediction in rows, positive first (medicine)",
};

const METHODS = { wilson: "Wilson", exact: "Exact" };

const SCALES = { score: "By score", rank: "By rank" };

export function OptionsMenu(): JSX.Element {
  const { settings, summary, layout, set, arrange } = usePanel();
  const bind = binding(settings, set);
  return (
    <Menu label="Options">
      <p class="options">
        Vocabulary <Switch label="Vocabulary" options={TERMS} {...bind("terms")} />
      </p>
      {summary.has_positive && (
        <>
          <p class="options">
            Confusion matrix <Select label="Layout of the matrix" options={LAYOUTS} {...bind("matrix")} />
          </p>
          <p class="options">
            Score axis <Switch label="Axis" options={SCALES} {...bind("scale")} />
          </p>
          <p class="options">
            <Checkbox checked={layout.intervals} onChange={(intervals) => arrange({ intervals })}>
              Confidence intervals
            </Checkbox>
            <PercentField label="Level of the intervals" bounds={SHARE} {...bind("level")} />
            <Switch label="Intervals of proportions" options={METHODS} {...bind("interval")} />
          </p>
        </>
      )}
    </Menu>
  );
}
