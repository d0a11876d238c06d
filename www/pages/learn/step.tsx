import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { EXAMPLES } from "../../samples/examples.ts";
import { answerAll } from "../../session/answers.ts";
import type { Route } from "../../state/route.ts";
import { Button, PrimaryButton } from "../../widgets/controls.tsx";
import { Progress } from "../../widgets/progress.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { NumberAnswer, type Verdict, VerdictText } from "./check.tsx";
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

function aboutOf(data: Step["data"]): string | undefined {
  if (data === "sandbox") return "Synthetic: the scores of each class have a normal distribution.";
  if (data === "points")
    return "Synthetic: 100 training points and 100 test points. Solid points are predicted positive.";
  return (typeof data === "string" ? EXAMPLES[data] : data).about;
}

/** A step has a question, an action on the panels, and an answer with computed numbers. */
function StagedStep(props: StepProps & { start: Stage; goal: Stage; first: Stage }): JSX.Element {
  const { store, step, route, onNext, onBack, start, goal } = props;
  const staged = useStage({ ...props, data: step.data }, step);
  const [{ now, setNow }, { point, move }, isPresenting] = [staged, staged.context, route.present];
  const designs = [...new Set([...(start.lab?.designs ?? []), ...(goal.lab?.designs ?? [])])];
  const onLeave = (): void => setPresenting(store.host, false);
  const [wasAsked, setWasAsked] = useState(false);
  const [[verdict, chosen] = [], setVerdict] = useState<[Verdict, number?]>();
  const { check } = step;
  const isWaiting = check !== undefined && !wasAsked;
  const isReached = hasReached(now, goal);
  // The answer holds the goal's numbers, so it shows only while the panels have them too.
  const isAnswered = isReached && (wasAsked || !(isPresenting || check));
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
    setVerdict(undefined);
  };
  useKeys(
    isPresenting
      ? { forward, back, leave: onLeave, arrow: (direction) => (direction > 0 ? forward() : back()) }
      : { arrow: (scores) => move({ scores }) },
  );
  const text = (template: string): (JSX.Element | string)[] =>
    filled(template, start, goal).map((piece, at) => (at % 2 ? <b key={at}>{piece}</b> : piece));
  const mark = (verdict: Verdict, chosen?: number): void => {
    setVerdict([verdict, chosen]);
    reveal();
  };
  const markNumber = (typed: string): void => {
    const { is_right = false, reason = "" } =
      goal.query("mark", goal.settings, check?.number ?? "", typed) ?? {};
    // A text without a digit is no attempt, so it shows nothing yet.
    if (/\d/.test(typed)) mark({ isRight: is_right, reason: is_right ? "" : reason });
    else setVerdict([{ isRight: false, reason }]);
  };
  const plain = (template = ""): string => filled(template, start, goal).join("");
  const choices = useMemo(
    () => check?.choices?.map((choice) => ({ ...choice, text: plain(choice.text), why: plain(choice.why) })),
    [],
  );
  const [question, action, answer] = useMemo(() => [step.question, step.action, step.answer].map(text), []);
  return (
    <>
      <h2 class="headline question">{question}</h2>
      <p class="options action">
        <span>{action}</span>
        {step.panels.includes("next-case") && (
          <>
            <PrimaryButton onClick={() => move({ step: point.step + 1 })}>Take the next case</PrimaryButton>
            <small>or press {isPresenting ? "Page Down" : "←"}</small>
          </>
        )}
        {check?.number && <NumberAnswer label="Your answer" onAnswer={markNumber} />}
        {choices?.map(({ text, why, right = false }, at) => (
          <Button
            key={at}
            class={wasAsked && right ? "primary" : ""}
            aria-pressed={at === chosen}
            onClick={() => mark({ isRight: right, reason: why }, at)}
          >
            {text}
          </Button>
        ))}
        {step.button && (
          <PrimaryButton onClick={() => setNow(isReached ? start : goal)}>{step.button}</PrimaryButton>
        )}
      </p>
      <StageProvider
        staged={{
          ...staged,
          designs,
          context: isWaiting ? { ...staged.context, metrics: [] } : staged.context,
        }}
      >
        <div class="staged" inert={isWaiting}>
          <LessonPanels names={step.panels.filter((name) => !(isWaiting && check.hides?.includes(name)))} />
        </div>
      </StageProvider>
      <div class={isAnswered ? "answer given" : "answer"} aria-live="polite">
        {(isAnswered || (verdict && isWaiting)) && (
          <p>
            <VerdictText verdict={verdict} />
            {isAnswered && answer}
          </p>
        )}
        {!isAnswered && <Button onClick={reveal}>Show the answer</Button>}
      </div>
      {!isPresenting && <p class="quiet">{aboutOf(step.data)}</p>}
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
