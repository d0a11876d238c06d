// The goal as a sentence that can be edited, and the threshold that it gives each model.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Aim, Decision, Goal, View } from "../../core.ts";
import { canBeAssured, hasBound, withStakes } from "../../state.ts";
import { PercentField, Select, Tick } from "../controls.tsx";
import type { Live } from "../live.ts";

/** With the bound that each starts from, if it has one. */
const AIMS: [Aim, string, number?][] = [
  ["youden", "the highest Youden's J"],
  ["min-tpr", "TPR (recall) at least", 0.9],
  ["max-fpr", "FPR at most", 0.05],
  ["min-precision", "precision at least", 0.8],
  ["max-flagged", "a flagged share of at most", 0.1],
  ["cost", "the lowest cost"],
  ["f1", "the highest F1"],
  ["accuracy", "the highest accuracy"],
  ["weighted-accuracy", "the highest weighted accuracy"],
];

export function withGoal(view: View, change: Partial<Goal>): View {
  return { ...view, goal: { ...view.goal, ...change }, hold: "goal" };
}

export function useDecision({ explorer, view }: Live): Decision {
  const { goal, stakes, charted, selected, level, models } = view;
  const about = JSON.stringify([goal, stakes, charted, selected, level, models.map(({ style }) => style)]);
  return useMemo(() => explorer.decision(view), [explorer, about]);
}

export function GoalSentence({ live }: { live: Live }): JSX.Element {
  const { goal, stakes, hold, level } = live.view;
  const set = (change: Partial<Goal>): void => live.change((view) => withGoal(view, change));
  const assume = (prevalence: number | null): void =>
    live.change((view) => withGoal(withStakes(view, { prevalence }), {}));
  return (
    <p class="options sentence">
      <span>
        I want{" "}
        <Select
          label="Goal"
          value={goal.aim}
          options={AIMS.map(([aim, text]) => [aim, text])}
          onChange={(aim) => set({ aim, bound: AIMS.find(([name]) => name === aim)?.[2] ?? goal.bound })}
        />{" "}
        {hasBound(goal.aim) && (
          <PercentField label="Bound" value={goal.bound} onChange={(bound) => set({ bound })} />
        )}
      </span>
      {canBeAssured(goal.aim) && (
        <span>
          <Tick checked={goal.assure !== null} onChange={(is) => set({ assure: is ? level : null })}>
            for new cases too, with confidence
          </Tick>{" "}
          {goal.assure !== null && (
            <PercentField
              label="Confidence"
              value={goal.assure}
              min={50}
              max={99.999}
              onChange={(assure) => set({ assure })}
            />
          )}
        </span>
      )}
      <span>
        <Tick checked={Boolean(stakes.prevalence)} onChange={(is) => assume(is ? 0.1 : null)}>
          at an assumed prevalence
        </Tick>{" "}
        {stakes.prevalence ? (
          <PercentField
            label="Prevalence"
            value={stakes.prevalence}
            min={1e-6}
            max={99.999}
            onChange={assume}
          />
        ) : null}
      </span>
      {hold !== "goal" && (
        <button type="button" class="primary" onClick={() => set({})}>
          Move the slider there
        </button>
      )}
    </p>
  );
}

export function Answers({ live, decision }: { live: Live; decision: Decision }): JSX.Element {
  return (
    <ul class="answers" aria-live="polite">
      {decision.answers.map(({ model, is_met, text }) => (
        <li key={model} class={is_met ? "" : "unmet"}>
          <b>{live.view.models[model]?.name}.</b> <span data-value="answer">{text}</span>
        </li>
      ))}
    </ul>
  );
}
