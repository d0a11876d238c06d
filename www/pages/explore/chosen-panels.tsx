// The element's `panels` attribute picks from these panels. The slider is always shown.
import type { JSX } from "preact";
import { ConfirmColumns } from "../../panels/columns.tsx";
import { Counts } from "../../panels/counts.tsx";
import { Curve, SWITCHED } from "../../panels/curves.tsx";
import { Design } from "../../panels/design.tsx";
import { PANELS } from "../../panels/list.tsx";
import { Models } from "../../panels/models.tsx";
import { Rule } from "../../panels/rule.tsx";
import { Scores } from "../../panels/scores.tsx";
import { Slider } from "../../panels/slider.tsx";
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
const TABS = Object.keys(PANELS).filter((name) => PANELS[name]?.tab);
const NAMES = ["threshold", "models", ...CARDS.keys(), ...TABS];

/** Returns what is wrong with a list of panels. */
export function faultOfPanels(names: string[]): string | undefined {
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) return `No panel is called “${unknown}”. Choose from: ${NAMES.join(", ")}.`;
  const tabs = names.filter((name) => TABS.includes(name));
  return tabs.length > 1 ? `Only one of ${tabs.join(" and ")} can be shown at a time.` : undefined;
}

type Props = { store: Store; open: Open; names: string[] };

export function ChosenPanels({ store, open, names }: Props): JSX.Element {
  const tab = names.find((name) => TABS.includes(name)) ?? null;
  const state = { ...open.state, layout: { ...open.state.layout, tab } };
  const [controls, results] = [controlsOf(store, open), useResults({ ...open, state })];
  const layers = { ...results.layers, hides_legend: names.includes("models") };
  const context = usePanelContext({ ...open, ...state, ...controls, ...results, layers });
  const Tab = PANELS[tab ?? ""]?.Content;
  return (
    <Panels.Provider value={context}>
      <Design />
      <Warnings />
      {!state.layout.isConfirmed && <ConfirmColumns choose={controls.choose} />}
      <div class="options deciding">
        {names.includes("threshold") && <Rule />}
        {names.includes("models") && <Models />}
      </div>
      <div class="chosen">
        {names
          .filter((name) => CARDS.has(name))
          .map((name) => (
            <div key={name} class="place">
              {CARDS.get(name)?.()}
            </div>
          ))}
        {!names.includes("scores") && <Slider label={`Threshold ${context.point.threshold}`} />}
      </div>
      {Tab && (
        <div class="card panel">
          <Tab />
        </div>
      )}
    </Panels.Provider>
  );
}
