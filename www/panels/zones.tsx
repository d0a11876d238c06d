import type { JSX } from "preact";
import { RATE } from "../core/core.ts";
import { withOwn } from "../state/state.ts";
import { Chart } from "../widgets/chart.tsx";
import { Details } from "../widgets/details.tsx";
import { PercentField } from "../widgets/fields.tsx";
import { liveView, usePanel } from "../widgets/panel-context.tsx";
import { Range } from "../widgets/range.tsx";
import { RecordTable } from "../widgets/table.tsx";
import "./zones.css";

const POSITIONS = 1000;
const HANDLES = ["Rule-out threshold", "Rule-in threshold"];
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Each handle stands for a goal, so dragging it sets that goal to what the place under it achieves. */
function ZoneControls({ goals }: { goals: [number, number] }): JSX.Element {
  const { query, settings, summary, setOwn } = usePanel();
  const found = liveView("zones", { query, settings });
  const withGoal = (side: number, goal: number) => ({ goals: goals.with(side, goal) as typeof goals });
  const setGoal = (side: number, goal = 0): void => setOwn("zones", withGoal(side, goal));
  const field = (side: 0 | 1, label: string): JSX.Element => (
    <PercentField label={label} value={goals[side]} bounds={RATE} onChange={(goal) => setGoal(side, goal)} />
  );
  // A small step on the axis would snap back, so a key looks for the nearest goal that moves the handle.
  const onKeyDown = (event: KeyboardEvent, side: number): void => {
    const isRising = (side === 1) !== summary.models[settings.selected]?.lower;
    const step = (KEY_STEPS[event.key] ?? 0) * (isRising ? 1 : -1);
    if (step === 0) return;
    event.preventDefault();
    const first = Math.round(100 * (goals[side] ?? 0)) + step;
    for (let percent = first; percent >= 0 && percent <= 100; percent += step) {
      const tried = withOwn(settings, "zones", withGoal(side, percent / 100));
      if (liveView("zones", { query, settings: tried })?.positions[side] !== found?.positions[side])
        return void setGoal(side, percent / 100);
    }
  };
  if (!found) return <p class="unmet">Two thresholds need cases of both classes.</p>;
  const { positive_noun: positives, negative_noun: negatives } = summary;
  const columns = { name: "Zone", scores: "Scores", positives, negatives, share: "Share" };
  return (
    <div class="columns">
      <div class="flow">
        <p class="options">
          <span>Rule out with sensitivity {field(0, "Sensitivity to rule out")}</span>
          <span>Rule in with specificity {field(1, "Specificity to rule in")}</span>
        </p>
        <p class="finding" data-value="zones">
          {found.sentence}
        </p>
        <RecordTable
          label="Zones"
          records={found.rows}
          columns={{ ...columns, likelihood_ratio: "Likelihood ratio" }}
        />
      </div>
      <div>
        <Chart chart="zones" class="wide-chart" label={found.sentence} />
        <div class="slider handles">
          {HANDLES.map((label, side) => (
            <Range
              key={label}
              aria-label={label}
              aria-valuetext={found.sentence}
              max={POSITIONS}
              value={Math.round((found.positions[side] ?? 0) * POSITIONS)}
              onKeyDown={(event) => onKeyDown(event, side)}
              onChange={(position) => setGoal(side, query("rates_at", settings, position / POSITIONS)[side])}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

export function Zones(): JSX.Element {
  const { settings, setOwn } = usePanel();
  const { goals, folded } = settings.analyses.zones;
  const toggle = (isOn: boolean): void =>
    setOwn("zones", isOn ? { goals: folded ?? [0.95, 0.95], folded: null } : { goals: null, folded: goals });
  return (
    <Details summary="Two thresholds" isOpen={goals !== null} onToggle={toggle}>
      {goals && <ZoneControls goals={goals} />}
    </Details>
  );
}
