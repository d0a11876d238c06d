import type { JSX } from "preact";
import { AIMS, type Aim, BUDGET, type Goal, RATE, SHARE } from "../core/core.ts";
import { withParams } from "../state/state.ts";
import { followsGoal, withGoal } from "../state/thresholds.ts";
import { Button, Select, Tick } from "../widgets/controls.tsx";
import { NumberField, PercentField } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { ColumnSelect, PERIODS, splitCut, useColumns } from "./covariates.tsx";

function Period(): JSX.Element | null {
  const [{ choices, choose, change }, columns] = [usePanel(), useColumns()];
  const [name, cut] = splitCut(choices?.per, columns);
  const setPeriod = (per: string | null): void => {
    change(withGoal);
    choose?.((it) => ({ ...it, per }));
  };
  return choose ? (
    <>
      <ColumnSelect label="Period" value={name} none="in all" prefix="per " onChange={setPeriod} />{" "}
      {columns.find((it) => it.name === name)?.is_date && (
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
  const assume = (prevalence: number | null): void =>
    change((it) => withGoal(withParams(it, { prevalence })));
  const boundOf = (aim: Aim): number | null | undefined => AIMS.find(([name]) => name === aim)?.[1];
  const pick = (aim: Aim): void => set({ aim, bound: boundOf(aim) ?? goal.bound });
  const assure = (assure: number | null): void => set({ assure });
  return (
    <p class="options sentence">
      <span>
        I want <Select label="Goal" value={goal.aim} options={words.aims} onChange={pick} />{" "}
        {goal.aim === "max-count" ? (
          <>
            <NumberField
              label="Budget"
              value={goal.bound}
              bounds={BUDGET}
              onChange={(bound) => set({ bound })}
            />{" "}
            <Period />
          </>
        ) : (
          boundOf(goal.aim) && (
            <PercentField
              label="Bound"
              value={goal.bound}
              bounds={RATE}
              onChange={(bound) => set({ bound })}
            />
          )
        )}
      </span>
      {canBeAssured(goal.aim) && (
        <span>
          <Tick checked={goal.assure !== null} onChange={(is) => assure(is ? level : null)}>
            for new cases too, with confidence
          </Tick>{" "}
          {goal.assure !== null && (
            <PercentField label="Confidence" value={goal.assure} bounds={SHARE} onChange={assure} />
          )}
        </span>
      )}
      <span>
        <Tick checked={Boolean(params.prevalence)} onChange={(is) => assume(is ? 0.1 : null)}>
          at an assumed prevalence
        </Tick>{" "}
        {params.prevalence ? (
          <PercentField label="Prevalence" value={params.prevalence} bounds={SHARE} onChange={assume} />
        ) : null}
      </span>
      {!followsGoal(settings) && (
        <Button class="primary" onClick={() => set({})}>
          Move the slider there
        </Button>
      )}
    </p>
  );
}

export function canBeAssured(aim: Aim): boolean {
  return AIMS.some(([name, , isAssurable]) => name === aim && isAssurable);
}
