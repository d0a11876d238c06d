import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { EXAMPLES } from "../../samples/examples.ts";
import { answerAll } from "../../session/answers.ts";
import type { Route } from "../../state/route.ts";
import { Button } from "../../widgets/controls.tsx";
import { Progress } from "../../widgets/progress.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { labQuestions } from "./experiments.ts";
import { useKeys } from "./keys.ts";
import type { Step } from "./lesson.ts";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { setPresenting } from "./present-link.tsx";
import { filled, goalOf, hasReached, type Stage, stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { useStage } from "./use-stage.ts";

interface StepProps extends PageProps {
  step: Step;
  route: Route & { present: boolean };
  onNext(): void;
  onBack(): void;
}

/** A step has a question, an action on the panels, and an answer with computed numbers. */
function StagedStep(props: StepProps & { start: Stage; goal: Stage; first: Stage }): JSX.Element {
  const { store, step, route, onNext, onBack, start, goal } = props;
  const staged = useStage({ ...props, data: step.data }, step);
  const [{ now, setNow }, { point, move }, isPresenting] = [staged, staged.context, route.present];
  const designs = [...new Set([...(start.lab?.designs ?? []), ...(goal.lab?.designs ?? [])])];
  const onLeave = (): void => setPresenting(store.host, false);
  const [wasAsked, setWasAsked] = useState(false);
  const isReached = hasReached(now, goal);
  // The answer holds the goal's numbers, so it shows only while the panels have them too.
  const isAnswered = isReached && (wasAsked || !isPresenting);
  const reveal = (): void => {
    setNow(goal);
    setWasAsked(true);
  };
  const forward = (): void => {
    const last = goal.query("point", goal.settings, goal.settings.selected).step;
    const isBuilding = step.panels.includes("next-case") && point.step < last;
    if (wasAsked) onNext();
    else if (isBuilding) move({ step: point.step + 1 });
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
      : { arrow: (scores) => move({ scores }) },
  );
  const text = (template: string): (JSX.Element | string)[] =>
    filled(template, start, goal).map((piece, at) => (at % 2 ? <b key={at}>{piece}</b> : piece));
  const [question, action, answer] = useMemo(() => [step.question, step.action, step.answer].map(text), []);
  return (
    <>
      <h2 class="question">{question}</h2>
      <p class="action">
        <span>{action}</span>
        {step.panels.includes("next-case") && (
          <>
            <Button class="primary" onClick={() => move({ step: point.step + 1 })}>
              Take the next case
            </Button>
            <small>or press {isPresenting ? "Page Down" : "←"}</small>
          </>
        )}
        {step.button && (
          <Button class="primary" onClick={() => setNow(isReached ? start : goal)}>
            {step.button}
          </Button>
        )}
      </p>
      <StageProvider staged={{ ...staged, designs }}>
        <LessonPanels names={step.panels} />
      </StageProvider>
      <div class={isAnswered ? "answer given" : "answer"} aria-live="polite">
        {isAnswered ? <p>{answer}</p> : <Button onClick={reveal}>Show the answer</Button>}
      </div>
      {!isPresenting && (
        <p class="quiet">
          {step.data === "sandbox"
            ? "Synthetic: the scores of each class have a normal distribution."
            : EXAMPLES[step.data].about}
        </p>
      )}
    </>
  );
}

export function StepView(props: StepProps): JSX.Element | null {
  const { step } = props;
  const { value: stages, share } = useLoaded(async (watch) => {
    const [start, goal] = await Promise.all([stage(step.data, step.start), stage(step.data, goalOf(step))]);
    const questions = [start, goal].flatMap(({ settings, lab }) => labQuestions(settings, lab));
    if (start.rows) await answerAll(start.rows, questions, watch);
    return { start, goal, first: await restoredStage(step.data, start, props) };
  });
  if (stages) return <StagedStep {...props} {...stages} />;
  return share ? <Progress text="Training" share={share} /> : null;
}
