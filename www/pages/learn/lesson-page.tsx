import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type InputError, inputError } from "../../core/core.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { LinkButton } from "../../widgets/controls.tsx";
import type { Course } from "./course.ts";
import { presenterKeys, useKeys } from "./keys.ts";
import { type Entry, entriesOf, LESSONS, type Lesson, numberedTitle, stepOf } from "./lesson.ts";
import { OwnFile } from "./own-file.tsx";
import { nameOf } from "./playlist.ts";
import { PresentLink } from "./present-link.tsx";
import type { CourseProps } from "./stage-link.ts";
import { StepView } from "./step.tsx";
import { NotOpened } from "./with-course.tsx";

type SummaryProps = Omit<CourseProps, "course"> & { lesson: Lesson; onNext(): void; onBack(): void };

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

/** Returns the steps around a place that belong to its lesson, each with its place. */
function runAround(all: Entry[], place: number): [Entry, number][] {
  const isOther = ({ lesson }: Entry): boolean => lesson !== all[place]?.lesson;
  const first = all.slice(0, place).findLastIndex(isOther) + 1;
  const length = all.slice(first).findIndex(isOther);
  return all.slice(first, length < 0 ? undefined : first + length).map((entry, at) => [entry, first + at]);
}

function unknownStep({ title, entries, playlist }: Course, step?: string): InputError {
  if (entries.length === 0)
    return inputError(title, "this playlist has no steps.", "Add some under Course pack.");
  const advice = playlist
    ? "Ask for the link again."
    : `Its steps are ${entries.map(({ step }) => step).join(", ")}.`;
  return inputError("This link", `“${title}” has no step "${step ?? ""}".`, advice);
}

export function LessonPage({ store, route, course }: CourseProps): JSX.Element {
  const [isOwn, setIsOwn] = useState(false);
  const [{ present = false, from, state }, { address, playlist }] = [route, course];
  // One built-in lesson leads on to the next.
  const all = address.lesson ? LESSONS.flatMap(entriesOf) : course.entries;
  const lessonId = course.files ? undefined : route.lesson;
  const place = all.findIndex(
    ({ lesson, step }) => lesson.id === (lessonId ?? lesson.id) && step === (route.step ?? step),
  );
  const entry = all[place];
  if (!entry) return <NotOpened store={store} error={unknownStep(course, route.step)} />;
  const overview: Route = playlist ? { page: "teach", ...address } : { page: "learn" };
  const routeTo = (at: number): Route => {
    const entry = all[at];
    return entry
      ? { page: "lesson", ...address, lesson: entry.lesson.id, step: entry.step, present }
      : overview;
  };
  const [{ lesson }, step] = [entry, stepOf(entry)];
  const experiment = step?.start.lab ? "lab" : step?.data === "points" ? "boundaries" : undefined;
  const canBeOwn = step && step.data !== "sandbox" && !experiment && !present;
  const page = {
    store,
    route: { ...route, ...address, lesson: lesson.id, step: entry.step, present },
    onNext: () => void (place + 1 < all.length && store.host.go(routeTo(place + 1))),
    onBack: () => void (place > 0 && store.host.go(routeTo(place - 1))),
  };
  return (
    <article class="lesson in-steps">
      <nav aria-label="Lesson">
        <span class="title">
          <a href={linkTo(overview)} aria-label={playlist ? "The playlist" : "All lessons"}>
            ←
          </a>{" "}
          <span class="clipped">{playlist ? lesson.title : numberedTitle(lesson)}</span>
        </span>
        <span class="steps">
          {runAround(all, place).map(([{ step }, at], within) => (
            <a
              key={step}
              href={linkTo(routeTo(at))}
              aria-label={`Step ${(playlist ? at : within) + 1}`}
              aria-current={at === place && "step"}
            >
              {(playlist ? at : within) + 1}
            </a>
          ))}
          {playlist && <span data-value="of">of {all.length}</span>}
        </span>
      </nav>
      {!step ? (
        <Remember {...page} lesson={lesson} />
      ) : isOwn && canBeOwn ? (
        <OwnFile key={place} store={store} step={step} />
      ) : (
        <StepView key={`${from} ${nameOf(entry)} ${state}`} {...page} step={step} />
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
