// The pages under Learn: the list, a lesson, and the sandbox.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { go, linkTo, type Route } from "../route.ts";
import type { Workbench } from "../session/workbench.ts";
import { BROKEN_LINK } from "../stored.ts";
import { useKeys } from "./keys.ts";
import { LabPage } from "./lab.tsx";
import { LESSONS, type Lesson, type Step } from "./lesson.ts";
import { OwnFile } from "./own-file.tsx";
import { Panels } from "./panels.tsx";
import { PresentLink } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { restoredStage } from "./stage-link.ts";
import { StepView } from "./step.tsx";
import { useLoaded, useStage } from "./use-stage.ts";
import "../style/learn.css";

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
  return (
    <>
      <h2 class="question">Lessons</h2>
      <p>
        Each takes a few minutes. Work through it alone, or press Present and step through it with a clicker.
      </p>
      <ul class="lesson-list">
        {LESSONS.map(({ id, title, about }, at) =>
          entry({ page: "lesson", lesson: id }, `${at + 1}. ${title}`, about),
        )}
      </ul>
      <h2 class="question">Free play</h2>
      <ul class="lesson-list">
        {entry({ page: "sandbox" }, "Sandbox", "Make two models from sliders, and see what moves.")}
        {entry(
          { page: "lab" },
          "Estimation lab",
          "Train real learners, test them in eight ways, and compare their curves.",
        )}
      </ul>
    </>
  );
}

interface LessonProps {
  workbench: Workbench;
  lesson: Lesson;
  step: Step;
  present: boolean;
  state?: string;
}

function LessonPage({ workbench, lesson, step, present, state }: LessonProps): JSX.Element {
  const [isOwn, setIsOwn] = useState(false);
  const place = ALL_STEPS.findIndex((entry) => entry.step === step);
  const routeTo = (at: number): Route => {
    const entry = ALL_STEPS[at];
    return entry
      ? { page: "lesson", lesson: entry.lesson.id, step: entry.step.id, present }
      : { page: "learn" };
  };
  const canBeOwn = step.data !== "sandbox" && !step.start.lab && !present;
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
        {canBeOwn && (
          <button type="button" onClick={() => setIsOwn(!isOwn)}>
            {isOwn ? "Back to the example" : "Try it on my file"}
          </button>
        )}
        {step.start.lab && !present && (
          <a class="button" href={linkTo({ page: "lab" })}>
            Open the lab
          </a>
        )}
        <PresentLink route={routeTo(place)} />
        <a class="button" href={linkTo(routeTo(place - 1))}>
          Back
        </a>
        <a class="button primary" href={linkTo(routeTo(place + 1))}>
          Next
        </a>
      </nav>
      {isOwn && canBeOwn ? (
        <OwnFile workbench={workbench} step={step} />
      ) : (
        <StepView
          key={`${place} ${state}`}
          route={{ page: "lesson", lesson: lesson.id, step: step.id, present, state }}
          onBroken={() => workbench.report(BROKEN_LINK)}
          step={step}
          isPresenting={present}
          onNext={() => place + 1 < ALL_STEPS.length && go(routeTo(place + 1))}
          onBack={() => place > 0 && go(routeTo(place - 1))}
          onLeave={() => go({ page: "lesson", lesson: lesson.id, step: step.id })}
        />
      )}
    </article>
  );
}

function SandboxStage({ first, start, route }: { first: Stage; start: Stage; route: Route }): JSX.Element {
  const staged = useStage("sandbox", first, start, route);
  const { live } = staged;
  useKeys({ leave: () => go({ page: "sandbox" }), arrow: (scores) => live.move({ scores }) });
  return (
    <Panels
      live={live}
      panels={["rule", "sandbox", "scores", "counts", "roc", "pr"]}
      metrics={["tpr", "fpr", "precision"]}
      staged={staged}
    />
  );
}

function SandboxPage({ route, onBroken }: { route: Route; onBroken(): void }): JSX.Element {
  const stages = useLoaded(async () => {
    const start = await stage("sandbox", { thresholds: ["1", "1"] });
    return { start, first: (await restoredStage("sandbox", start, route, onBroken)) ?? start };
  });
  return (
    <article class="lesson sandbox">
      <nav aria-label="Sandbox">
        <span class="title">
          Sandbox. Prevalence moves precision, but leaves ROC alone, apart from luck. An ideal sample has no
          luck.
        </span>
        <PresentLink route={route} />
      </nav>
      {stages && <SandboxStage {...stages} route={route} />}
    </article>
  );
}

export function Learn({ workbench, route }: { workbench: Workbench; route: Route }): JSX.Element {
  const wanted = route.page === "lesson" ? route : undefined;
  const found = ALL_STEPS.find(
    ({ lesson, step }) => lesson.id === wanted?.lesson && step.id === (wanted.step ?? step.id),
  );
  const isLost = wanted !== undefined && !found;
  useEffect(() => {
    if (isLost) workbench.report(BROKEN_LINK);
  }, [isLost]);
  if (route.page === "sandbox")
    return <SandboxPage key={route.state} route={route} onBroken={() => workbench.report(BROKEN_LINK)} />;
  if (route.page === "lab") return <LabPage key={route.state} workbench={workbench} route={route} />;
  return found ? (
    <LessonPage workbench={workbench} {...found} present={wanted?.present ?? false} state={wanted?.state} />
  ) : (
    <LessonList />
  );
}
