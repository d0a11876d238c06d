import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Store } from "../../session/store.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { LinkButton } from "../../widgets/controls.tsx";
import { presenterKeys, useKeys } from "./keys.ts";
import { type Lesson, numberedTitle, stepIdsOf } from "./lesson.ts";
import { OwnFile } from "./own-file.tsx";
import { PresentLink } from "./present-link.tsx";
import { StepView } from "./step.tsx";

interface Props {
  store: Store;
  route: Route & { page: "lesson" };
  /** Back and Next go through all these lessons. */
  course: Lesson[];
  lesson: Lesson;
  stepId: string;
}

type SummaryProps = Pick<Props, "store" | "route" | "lesson"> & { onNext(): void; onBack(): void };

function Remember({ store, route, lesson, onNext, onBack }: SummaryProps): JSX.Element {
  useKeys(route.present ? presenterKeys(store.host, onNext, onBack) : {});
  return (
    <section class="remember">
      <h2 class="headline question">What to remember</h2>
      <ul>
        {lesson.remember?.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ul>
    </section>
  );
}

export function LessonPage({ store, route, course, lesson, stepId }: Props): JSX.Element {
  const [isOwn, setIsOwn] = useState(false);
  const { present = false, from, state } = route;
  const all = course.flatMap((lesson) => stepIdsOf(lesson).map((step) => ({ lesson, step })));
  const place = all.findIndex((entry) => entry.lesson === lesson && entry.step === stepId);
  const routeTo = (at: number): Route => {
    const entry = all[at];
    return entry
      ? { page: "lesson", lesson: entry.lesson.id, from, step: entry.step, present }
      : { page: "learn" };
  };
  const [ids, step] = [stepIdsOf(lesson), lesson.steps.find(({ id }) => id === stepId)];
  const experiment = step?.start.lab ? "lab" : step?.data === "points" ? "boundaries" : undefined;
  const canBeOwn = step && step.data !== "sandbox" && !experiment && !present;
  const page = {
    store,
    route: { ...route, lesson: lesson.id, step: stepId, present },
    onNext: () => void (place + 1 < all.length && store.host.go(routeTo(place + 1))),
    onBack: () => void (place > 0 && store.host.go(routeTo(place - 1))),
  };
  return (
    <article class="lesson in-steps">
      <nav aria-label="Lesson">
        <span class="title">
          <a href={linkTo({ page: "learn" })} aria-label="All lessons">
            ←
          </a>{" "}
          <span class="clipped">{numberedTitle(lesson)}</span>
        </span>
        <span class="steps">
          {ids.map((id, at) => (
            <a
              key={id}
              href={linkTo(routeTo(place + at - ids.indexOf(stepId)))}
              aria-label={`Step ${at + 1}`}
              aria-current={id === stepId && "step"}
            >
              {at + 1}
            </a>
          ))}
        </span>
      </nav>
      {!step ? (
        <Remember {...page} lesson={lesson} />
      ) : isOwn && canBeOwn ? (
        <OwnFile key={place} store={store} step={step} />
      ) : (
        <StepView key={`${from} ${place} ${state}`} {...page} step={step} />
      )}
      <p class="options tools">
        {canBeOwn && (
          <LinkButton onClick={() => setIsOwn(!isOwn)}>
            {isOwn ? "Back to the example" : "Try it on my file"}
          </LinkButton>
        )}
        {experiment && !present && (
          <a href={linkTo({ page: experiment })}>
            {experiment === "lab" ? "Open the lab" : "Try other data"}
          </a>
        )}
        <PresentLink host={store.host} route={routeTo(place)} />
      </p>
      <p class="options turning">
        <a class="button" href={linkTo(routeTo(place - 1))}>
          Back
        </a>
        <a class="button primary" href={linkTo(routeTo(place + 1))}>
          Next
        </a>
      </p>
    </article>
  );
}
