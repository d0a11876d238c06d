import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Sketch } from "../../panels/scene/scene.tsx";
import type { Route } from "../../state/route.ts";
import { Button, LinkButton } from "../../widgets/controls.tsx";
import { Progress } from "../../widgets/progress.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { NumberAnswer, VerdictText } from "./check.tsx";
import { Formulas } from "./formula.tsx";
import { presenterKeys, useKeys } from "./keys.ts";
import type { Step } from "./lesson.ts";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { aboutOf, type Prepared, prepared, shownPanels } from "./prepared.ts";
import { Prose } from "./prose.tsx";
import { showsGoal } from "./reached.ts";
import { SketchButtons } from "./sketch.tsx";
import type { Stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { filled, joined, numbersOf, orUnknown } from "./texts.ts";
import { useProgress } from "./use-progress.ts";
import { type Staged, useStage } from "./use-stage.ts";

interface StepProps extends PageProps {
  step: Step;
  route: Route & { present: boolean };
  onNext(): void;
  onBack(): void;
}

/** The step opens in this stage, which a link may have changed. */
type Opened = Prepared & { first: Stage };

/** While a check waits, the panels stay still, and print neither the metrics nor the counts of the scores. */
function withheld(staged: Staged): Staged {
  const { context } = staged;
  const [layers, point] = [
    { ...context.layers, hides_counts: true },
    { ...context.point, sentence: "" },
  ];
  return { ...staged, context: { ...context, layers, point, metrics: [], change() {}, move: () => false } };
}

/** A step teaches an idea, sets a task on the panels, and then gives an answer with computed numbers. */
function StagedStep(props: StepProps & Opened): JSX.Element {
  const { store, step, route, onNext, onBack, start, goal, atStart, atGoal } = props;
  const staged = useStage({ ...props, data: step.data }, step);
  const progress = useProgress(step, [start, goal], staged);
  const [{ now, setNow, player }, { isWaiting, isReached, wasAsked, verdict }, { check }] = [
    staged,
    progress,
    step,
  ];
  const [sketch, setSketch] = useState<Sketch>([]);
  const isAnswered = check ? wasAsked : isReached && (wasAsked || !route.present);
  const [forward, back] = [() => progress.forward() || onNext(), () => progress.back() || onBack()];
  const arrow = (direction: number): void => {
    if (isWaiting) return;
    if (player && !player.has_slider) player.step(direction);
    else staged.context.move({ scores: direction });
  };
  useKeys(route.present ? presenterKeys(store.host, forward, back) : { arrow });
  const { answers } = staged.training;
  // Most frames of a scene change no number.
  const current = useMemo(
    () => numbersOf(now, step, answers),
    [now.settings, now.summary, now.lab, answers, String(player?.variables)],
  );
  const prose = (template = "", numbers = atGoal): JSX.Element => (
    <Prose pieces={filled(template, numbers, atStart)} />
  );
  const plain = (template = ""): string => joined(filled(template, atGoal, atStart));
  const isLive = isAnswered && !check && showsGoal(now, start, goal);
  const isOutdated =
    isAnswered &&
    !isLive &&
    !player?.isPlaying &&
    plain(step.answer) !== joined(filled(step.answer, orUnknown(current), atStart));
  const answer = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const words = answer.current?.closest(".words");
    words?.scrollTo({ top: isAnswered || verdict ? words.scrollHeight : 0 });
  }, [isAnswered, isOutdated, verdict]);
  const designs = [...new Set([...(start.lab?.designs ?? []), ...(goal.lab?.designs ?? [])])];
  const shown = {
    ...staged,
    designs,
    dials: step.dials,
    sketch,
    onSketch: step.sketch ? setSketch : undefined,
  };
  return (
    <StageProvider staged={isWaiting ? withheld(shown) : shown}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a long text */}
      <section class={isAnswered ? "words answered" : "words"} aria-label="Text of the step" tabIndex={0}>
        <h2 class="headline question">{prose(step.heading ?? step.question)}</h2>
        {step.text && <p class="teaching">{prose(step.text)}</p>}
        <Formulas formulas={step.formulas} numbers={isWaiting ? undefined : current} start={atStart} />
        <div class="options action">
          <p>
            {step.heading && step.question && <strong>{prose(step.question)}</strong>}{" "}
            <span>{prose(step.action)}</span>
          </p>
          {step.panels.includes("next-case") && (
            <Button onClick={progress.takeNextCase}>Take the next case</Button>
          )}
          {step.sketch && <SketchButtons sketch={sketch} onChange={setSketch} />}
          {check?.number && <NumberAnswer label="Your answer" onAnswer={progress.markNumber} />}
          {check?.choices?.map(({ text, why, right = false }, at) => (
            <Button
              key={at}
              class={wasAsked && right ? "right" : ""}
              aria-pressed={at === progress.chosen}
              onClick={() => progress.mark({ isRight: right, reason: plain(why) }, at)}
            >
              {plain(text)}
            </Button>
          ))}
          {step.button && <Button onClick={() => setNow(isReached ? start : goal)}>{step.button}</Button>}
        </div>
        <div ref={answer} class="answer" aria-live="polite">
          {(isAnswered || verdict) && (
            <p>
              <VerdictText verdict={verdict} />
              {isAnswered && prose(step.answer, isLive ? orUnknown(current) : atGoal)}{" "}
              {isOutdated && (
                <LinkButton class="link settings" onClick={progress.reveal}>
                  This is for the step's own settings. Restore them
                </LinkButton>
              )}
            </p>
          )}
          {!isAnswered && <LinkButton onClick={progress.reveal}>Show the answer</LinkButton>}
        </div>
      </section>
      <fieldset class="flow staged" disabled={isWaiting} aria-label="Pictures">
        <LessonPanels names={shownPanels(step, isWaiting)} />
      </fieldset>
      <p class="quiet about-data">{aboutOf(step.data)}</p>
    </StageProvider>
  );
}

export function StepView(props: StepProps): JSX.Element | null {
  const { step } = props;
  const { value: stages, share } = useLoaded(async (watch) => {
    const ready = await prepared(step, watch);
    return { ...ready, first: await restoredStage(step.data, ready.start, props) };
  });
  if (stages) return <StagedStep {...props} {...stages} />;
  return share ? <Progress text="Training" share={share} /> : null;
}
