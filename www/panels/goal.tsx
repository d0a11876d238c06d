import type { JSX } from "preact";
import { AIMS, type Aim, BUDGET, type Goal, RATE, SHARE } from "../core/core.ts";
import { withParams } from "../state/state.ts";
import { followsGoal, isPrespecified, withGoal } from "../state/thresholds.ts";
import { Button, binding, Checkbox, Select } from "../widgets/controls.tsx";
import { NumberField, PercentField } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { ColumnSelect, PERIODS, splitCut, useColumns } from "./covariates.tsx";

function Period(): JSX.Element | null {
  const [{ choices, choose, change }, columns] = [usePanel(), useColumns()];
  const [name, cut] = splitCut(choices?.per, columns);
  const setPeriod = (per: string | null): void => {
    change(withGoal);
    choose?.({ per });
  };
  return choose ? (
    <>
      <ColumnSelect label="Period" value={name} none="in all" prefix="per " onChange={setPeriod} />{" "}
      {columns.find((column) => column.name === name)?.is_date && (
        <Select
          label="Length of the period"
          value={cut || "day"}
          options={PERIODS}
          onChange={(cut) => setPeriod(`${name}:${cut}`)}
        />
      )}
    </>
  ) : null;
}

/** The goal is a sentence that can be edited. */
export function GoalSentence(): JSX.Element {
  const { settings, words, change } = usePanel();
  const { goal, params, level } = settings;
  const set = (part: Partial<Goal>): void => change((settings) => withGoal(settings, part));
  const bind = binding(goal, set);
  const assume = (prevalence: number | null): void =>
    change((settings) => withParams(settings, { prevalence }));
  const boundOf = (aim: Aim): number | null | undefined => AIMS.find(([name]) => name === aim)?.[1];
  const pick = (aim: Aim): void => set({ aim, bound: boundOf(aim) ?? goal.bound });
  const assure = (assure: number | null): void => set({ assure });
  return (
    <p class="options sentence">
      <span>
        I want <Select label="Goal" value={goal.aim} options={words.aims} onChange={pick} />{" "}
        {goal.aim === "max-count" ? (
          <>
            <NumberField label="Budget" bounds={BUDGET} {...bind("bound")} /> <Period />
          </>
        ) : (
          boundOf(goal.aim) && <PercentField label="Bound" bounds={RATE} {...bind("bound")} />
        )}
      </span>
      {canBeAssured(goal.aim) && (
        <span>
          <Checkbox checked={goal.assure !== null} onChange={(isOn) => assure(isOn ? level : null)}>
            for new cases too, with confidence
          </Checkbox>{" "}
          {goal.assure !== null && (
            <PercentField label="Confidence" value={goal.assure} bounds={SHARE} onChange={assure} />
          )}
        </span>
      )}
      <span>
        <Checkbox checked={Boolean(params.prevalence)} onChange={(isOn) => assume(isOn ? 0.1 : null)}>
          at an assumed prevalence
        </Checkbox>{" "}
        {params.prevalence ? (
          <PercentField label="Prevalence" value={params.prevalence} bounds={SHARE} onChange={assume} />
        ) : null}
      </span>
      {!followsGoal(settings) && !isPrespecified(settings) && (
        <Button onClick={() => set({})}>Move the slider there</Button>
      )}
    </p>
  );
}

export function canBeAssured(aim: Aim): boolean {
  return AIMS.some(([name, , isAssurable]) => name === aim && isAssurable);
}
