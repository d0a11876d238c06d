import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Store } from "../../session/store.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { BROKEN_LINK } from "../../state/stored.ts";
import { Button } from "../../widgets/controls.tsx";
import { useLoaded } from "../../widgets/use-async.ts";
import { Help } from "./help.tsx";
import { useKeys } from "./keys.ts";
import { LabPage } from "./lab.tsx";
import { LESSONS, type Lesson, type Step } from "./lesson.ts";
import { OwnFile } from "./own-file.tsx";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { PresentLink, setPresenting } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { StepView } from "./step.tsx";
import { useStage } from "./use-stage.ts";
import "./learn.css";

const ALL_STEPS = LESSONS.flatMap((lesson) => lesson.steps.map((step) => ({ lesson, step })));

function LessonList(): JSX.Element {
  const entry = (route: Route, title: string, about: string): JSX.Element => (
    <li key={title}>
      <a class="card" href={linkTo(route)}>
        <b>{title}</b>
        <span>{about}</span>
      </a>
    </li>
  );
  const aboutLab = "Train real classifiers, estimate their accuracy in eight ways, and compare their curves.";
  return (
    <>
      <h2 class="question">Lessons</h2>
      <p>
        Each lesson takes a few minutes. Do it by yourself, or select Present to show it to a class with the
        keyboard or a presentation remote.
      </p>
      <ul class="lesson-list">
        {LESSONS.map(({ id, title, about }, at) =>
          entry({ page: "lesson", lesson: id }, `${at + 1}. ${title}`, about),
        )}
      </ul>
      <h2 class="question">Experiment</h2>
      <ul class="lesson-list">
        {entry({ page: "sandbox" }, "Sandbox", "Simulate two models with sliders, and see what changes.")}
        {entry({ page: "lab" }, "Estimation lab", aboutLab)}
      </ul>
    </>
  );
}

interface LessonProps {
  store: Store;
  lesson: Lesson;
  step: Step;
  present: boolean;
  state?: string;
}

function LessonPage({ store, lesson, step, present, state }: LessonProps): JSX.Element {
  const [isOwn, setIsOwn] = useState(false);
  const place = ALL_STEPS.findIndex((entry) => entry.step === step);
  const routeTo = (at: number): Route => {
    const entry = ALL_STEPS[at];
    return entry
      ? { page: "lesson", lesson: entry.lesson.id, step: entry.step.id, present }
      : { page: "learn" };
  };
  const canBeOwn = step.data !== "sandbox" && !step.start.lab;
  return (
    <article class="lesson">
      <nav aria-label="Lesson">
        <span class="title">
          {LESSONS.indexOf(lesson) + 1}. {lesson.title}
        </span>
        <span class="steps">
          {lesson.steps.map(({ id }, at) => (
            <a
              key={id}
              href={linkTo({ page: "lesson", lesson: lesson.id, step: id, present })}
              aria-label={`Step ${at + 1}`}
              aria-current={id === step.id && "step"}
            >
              {at + 1}
            </a>
          ))}
        </span>
        {canBeOwn && !present && (
          <Button onClick={() => setIsOwn(!isOwn)}>
            {isOwn ? "Back to the example" : "Try it on my file"}
          </Button>
        )}
        {step.start.lab && !present && (
          <a class="button" href={linkTo({ page: "lab" })}>
            Open the lab
          </a>
        )}
        <PresentLink host={store.host} route={routeTo(place)} />
        <a class="button" href={linkTo(routeTo(place - 1))}>
          Back
        </a>
        <a class="button primary" href={linkTo(routeTo(place + 1))}>
          Next
        </a>
      </nav>
      {isOwn && canBeOwn ? (
        <OwnFile key={place} store={store} step={step} />
      ) : (
        <StepView
          key={`${place} ${state}`}
          route={{ page: "lesson", lesson: lesson.id, step: step.id, present, state }}
          store={store}
          step={step}
          onNext={() => place + 1 < ALL_STEPS.length && store.host.go(routeTo(place + 1))}
          onBack={() => place > 0 && store.host.go(routeTo(place - 1))}
        />
      )}
    </article>
  );
}

function SandboxStage(props: PageProps & { first: Stage; start: Stage }): JSX.Element {
  const staged = useStage({ ...props, data: "sandbox" }, { metrics: ["tpr", "fpr", "precision"] });
  useKeys({
    leave: () => setPresenting(props.store.host, false),
    arrow: (scores) => staged.context.move({ scores }),
  });
  return (
    <StageProvider staged={staged}>
      <LessonPanels names={["rule", "sandbox", "scores", "counts", "roc", "pr"]} />
    </StageProvider>
  );
}

function SandboxPage(page: PageProps): JSX.Element {
  const { value: stages } = useLoaded(async () => {
    const start = await stage("sandbox", { thresholds: ["1", "1"] });
    return { start, first: await restoredStage("sandbox", start, page) };
  });
  return (
    <article class="lesson sandbox">
      <nav aria-label="Sandbox">
        <span class="title">
          Sandbox. Prevalence changes the precision-recall (PR) curve. The receiver operating characteristic
          (ROC) curve changes only by sampling variation. An ideal sample has no such variation.
        </span>
        <PresentLink host={page.store.host} route={page.route} />
      </nav>
      {stages && <SandboxStage {...stages} {...page} />}
    </article>
  );
}

export function LearnPages({ store, route }: PageProps): JSX.Element {
  const wanted = route.page === "lesson" ? route : undefined;
  const found = ALL_STEPS.find(
    ({ lesson, step }) => lesson.id === wanted?.lesson && step.id === (wanted.step ?? step.id),
  );
  const isLost = wanted !== undefined && !found;
  useEffect(() => {
    if (isLost) store.report(BROKEN_LINK);
  }, [isLost]);
  if (route.page === "help") return <Help />;
  if (route.page === "sandbox") return <SandboxPage key={route.state} store={store} route={route} />;
  if (route.page === "lab") return <LabPage key={route.state} store={store} route={route} />;
  if (!found) return <LessonList />;
  return <LessonPage store={store} {...found} present={wanted?.present ?? false} state={wanted?.state} />;
}
