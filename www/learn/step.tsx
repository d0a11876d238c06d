// One step: a question, an action on the live panels, and an answer with computed numbers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Route } from "../route.ts";
import { EXAMPLES } from "../samples/examples.ts";
import { Progress } from "../ui/notices.tsx";
import { runLab } from "./experiments.ts";
import { useKeys } from "./keys.ts";
import type { Step } from "./lesson.ts";
import { Panels } from "./panels.tsx";
import { filled, goalOf, hasReached, type Stage, stage } from "./stage.ts";
import { restoredStage } from "./stage-link.ts";
import { useLoaded, useStage } from "./use-stage.ts";

export interface StepProps {
  step: Step;
  route: Route;
  onBroken(): void;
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
  restored,
  route,
}: StepProps & { start: Stage; goal: Stage; restored?: Stage }): JSX.Element {
  const staged = useStage(step.data, restored ?? start, start, route);
  const { now, setNow, live } = staged;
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
        staged={staged}
        designs={[...new Set([...(start.lab?.designs ?? []), ...(goal.lab?.designs ?? [])])]}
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
  const { step, route, onBroken } = props;
  const [share, setShare] = useState<number>();
  const stages = useLoaded(async (signal) => {
    const both = await Promise.all([stage(step.data, step.start), stage(step.data, goalOf(step))]);
    for (const [at, { rows, view, lab }] of both.entries()) {
      if (rows && lab)
        await runLab(rows, view, lab, { signal, onProgress: (share) => setShare((at + share) / 2) });
    }
    return {
      start: both[0],
      goal: both[1],
      restored: await restoredStage(step.data, both[0], route, onBroken),
    };
  });
  if (stages) return <Staged {...props} {...stages} />;
  return share === undefined ? null : <Progress text="Training" share={share} />;
}
