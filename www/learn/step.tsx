// One step: a question, an action on the live panels, and an answer with computed numbers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EXAMPLES } from "../samples/examples.ts";
import { useKeys } from "./keys.ts";
import type { Step } from "./lesson.ts";
import { Panels } from "./panels.tsx";
import { filled, goalOf, hasReached, type Stage, stage } from "./stage.ts";
import { useLoaded, useStage } from "./use-stage.ts";

export interface StepProps {
  step: Step;
  isPresenting: boolean;
  onNext(): void;
  onBack(): void;
  onLeave(): void;
}

function Staged({
  step,
  isPresenting,
  onNext,
  onBack,
  onLeave,
  start,
  goal,
}: StepProps & { start: Stage; goal: Stage }): JSX.Element {
  const { now, setNow, live, onSandbox } = useStage(start);
  const [wasAsked, setWasAsked] = useState(false);
  const isReached = hasReached(now, goal);
  const isAnswered = wasAsked || (isReached && !isPresenting);
  const reveal = (): void => {
    setNow(goal);
    setWasAsked(true);
  };
  const forward = (): void => {
    const isBuilding =
      step.panels.includes("next-case") && live.point.step < goal.explorer.point(goal.view).step;
    if (wasAsked) onNext();
    else if (isBuilding) live.move({ step: live.point.step + 1 });
    else reveal();
  };
  const back = (): void => {
    if (!wasAsked && now === start) onBack();
    setNow(start);
    setWasAsked(false);
  };
  useKeys(
    isPresenting
      ? { forward, back, leave: onLeave, arrow: (direction) => (direction > 0 ? forward() : back()) }
      : { arrow: (scores) => live.move({ scores }) },
  );
  const text = (template: string): (JSX.Element | string)[] =>
    filled(template, start, goal).map((piece, at) => (at % 2 ? <b key={at}>{piece}</b> : piece));
  return (
    <>
      <h2 class="question">{text(step.question)}</h2>
      <p class="action">
        <span>{text(step.action)}</span>
        {step.panels.includes("next-case") && (
          <>
            <button type="button" class="primary" onClick={() => live.move({ step: live.point.step + 1 })}>
              Flag the next case
            </button>
            <small>or press {isPresenting ? "the clicker" : "←"}</small>
          </>
        )}
        {step.button && (
          <button type="button" class="primary" onClick={() => setNow(isReached ? start : goal)}>
            {step.button}
          </button>
        )}
      </p>
      <Panels
        live={live}
        panels={step.panels}
        metrics={step.metrics}
        marks={step.marks}
        sandbox={now.sandbox}
        onSandbox={onSandbox}
      />
      <div class={isAnswered ? "answer given" : "answer"} aria-live="polite">
        {isAnswered ? (
          <p>{text(step.answer)}</p>
        ) : (
          <button type="button" onClick={reveal}>
            Show the answer
          </button>
        )}
      </div>
      {!isPresenting && (
        <p class="quiet">
          {step.data === "sandbox" ? "Synthetic: normal scores in each class." : EXAMPLES[step.data].about}
        </p>
      )}
    </>
  );
}

export function StepView(props: StepProps): JSX.Element | null {
  const { step } = props;
  const stages = useLoaded(() => Promise.all([stage(step.data, step.start), stage(step.data, goalOf(step))]));
  return stages ? <Staged {...props} start={stages[0]} goal={stages[1]} /> : null;
}
