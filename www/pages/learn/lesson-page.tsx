import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Store } from "../../session/store.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { Button } from "../../widgets/controls.tsx";
import type { Lesson, Step } from "./lesson.ts";
import { OwnFile } from "./own-file.tsx";
import { AllLessons, PresentLink } from "./present-link.tsx";
import { StepView } from "./step.tsx";

interface Props {
  store: Store;
  route: Route & { page: "lesson" };
  /** Back and Next go through all these lessons. */
  course: Lesson[];
  lesson: Lesson;
  step: Step;
}

export function LessonPage({ store, route, course, lesson, step }: Props): JSX.Element {
  const [isOwn, setIsOwn] = useState(false);
  const { present = false, from, state } = route;
  const all = course.flatMap((lesson) => lesson.steps.map((step) => ({ lesson, step })));
  const place = all.findIndex((entry) => entry.step === step);
  const routeTo = (at: number): Route => {
    const entry = all[at];
    return entry
      ? { page: "lesson", lesson: entry.lesson.id, from, step: entry.step.id, present }
      : { page: "learn" };
  };
  const experiment = step.start.lab ? "lab" : step.data === "points" ? "boundaries" : undefined;
  const canBeOwn = step.data !== "sandbox" && !experiment;
  return (
    <article class="flow lesson">
      <nav aria-label="Lesson" class="options">
        <AllLessons host={store.host} />
        <span class="title">
          {!from && `${course.indexOf(lesson) + 1}. `}
          {lesson.title}
        </span>
        <span class="steps">
          {lesson.steps.map((other, at) => (
            <a
              key={other.id}
              href={linkTo(routeTo(place + at - lesson.steps.indexOf(step)))}
              aria-label={`Step ${at + 1}`}
              aria-current={other === step && "step"}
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
        {experiment && !present && (
          <a class="button" href={linkTo({ page: experiment })}>
            {experiment === "lab" ? "Open the lab" : "Try other data"}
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
      {isOwn && canBeOwn && !present ? (
        <OwnFile key={place} store={store} step={step} />
      ) : (
        <StepView
          key={`${from} ${place} ${state}`}
          route={{ ...route, lesson: lesson.id, step: step.id, present }}
          store={store}
          step={step}
          onNext={() => place + 1 < all.length && store.host.go(routeTo(place + 1))}
          onBack={() => place > 0 && store.host.go(routeTo(place - 1))}
        />
      )}
    </article>
  );
}
