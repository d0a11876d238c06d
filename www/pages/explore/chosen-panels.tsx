// The element's `panels` attribute picks from these panels. The slider is always shown.
import type { JSX } from "preact";
import { ChooseThreshold } from "../../panels/choose.tsx";
import { ConfirmColumns } from "../../panels/columns.tsx";
import { Counts } from "../../panels/counts.tsx";
import { Curve, SWITCHED } from "../../panels/curves.tsx";
import { Design } from "../../panels/design.tsx";
import { Models } from "../../panels/models.tsx";
import { Rule } from "../../panels/rule.tsx";
import { Scores } from "../../panels/scores.tsx";
import { Slider } from "../../panels/slider.tsx";
import { THRESHOLD, ThresholdDetails } from "../../panels/threshold.tsx";
import { ThresholdTable } from "../../panels/threshold-table.tsx";
import type { View } from "../../panels/view.ts";
import { VIEWS } from "../../panels/views.ts";
import { Warnings } from "../../panels/warnings.tsx";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { Panels, usePanelContext } from "../../widgets/panel-context.tsx";
import { controlsOf } from "../controls.ts";
import { useResults } from "./use-results.ts";
import "./chosen-panels.css";

const CARDS = new Map<string, () => JSX.Element>([
  ["scores", () => <Scores />],
  ["matrix", () => <Counts />],
  ...SWITCHED.map(([chart]) => [chart, () => <Curve chart={chart} />] as const),
]);
/** At most one of these is shown: a view, or a part of the Threshold view. */
const PARTS = new Map<string, Pick<View, "Content" | "More" | "has">>([
  ["choose", { Content: ChooseThreshold, More: ThresholdDetails }],
  ...[...VIEWS].filter(([, view]) => view !== THRESHOLD),
  ["thresholds", { Content: ThresholdTable }],
]);
const NAMES = ["threshold", "models", ...CARDS.keys(), ...PARTS.keys()];

/** Returns what is wrong with a list of panels. */
export function faultOfPanels(names: string[]): string | undefined {
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) return `No panel is called “${unknown}”. Choose from: ${NAMES.join(", ")}.`;
  const parts = names.filter((name) => PARTS.has(name));
  return parts.length > 1 ? `Only one of ${parts.join(" and ")} can be shown at a time.` : undefined;
}

type Props = { store: Store; open: Open; names: string[] };

export function ChosenPanels({ store, open, names }: Props): JSX.Element {
  const tab = names.find((name) => PARTS.has(name)) ?? "";
  const state = { ...open.state, layout: { ...open.state.layout, tab, isChoosing: tab === "choose" } };
  const [controls, results] = [controlsOf(store, open), useResults({ ...open, state })];
  const layers = { ...results.layers, hides_legend: names.includes("models") };
  const context = usePanelContext({ ...open, ...state, ...controls, ...results, layers, isOnlyView: true });
  const { Content, More, has = [] } = PARTS.get(tab) ?? {};
  const cards = names.filter((name) => CARDS.has(name) && !has.some((own) => own === name));
  return (
    <Panels.Provider value={context}>
      <Design />
      <Warnings />
      {!state.layout.isConfirmed && <ConfirmColumns choose={controls.choose} />}
      <div class="options deciding">
        {names.includes("threshold") && <Rule />}
        {names.includes("models") && <Models canSelect={!names.includes("threshold")} />}
      </div>
      <div class="chosen">
        {cards.map((name) => (
          <div key={name} class="place">
            {CARDS.get(name)?.()}
          </div>
        ))}
        {![...cards, ...has].includes("scores") && <Slider label={`Threshold ${context.point.threshold}`} />}
      </div>
      {Content && (
        <div class="view flow">
          <Content />
          <div class="more">{More && <More />}</div>
        </div>
      )}
    </Panels.Provider>
  );
}
