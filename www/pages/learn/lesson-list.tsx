import type { JSX } from "preact";
import { openLesson } from "../../session/inputs.ts";
import type { Store } from "../../session/store.ts";
import { linkTo, OPENED_FILE, type Route } from "../../state/route.ts";
import { FileButton } from "../../widgets/controls.tsx";
import { visited } from "../teach/teach-nav.tsx";
import { keptLessons } from "./kept.ts";
import { entriesOf, LESSONS, numberedTitle } from "./lesson.ts";
import { lengthOf } from "./minutes.ts";

interface Entry {
  title: string;
  about?: string;
  picture?: string[];
}

const EXPERIMENTS = [
  {
    page: "practice",
    title: "Practice",
    about: "New exercises to work by hand, which the page marks.",
    picture: ["M24 12H44M24 24H44M24 36H44", "M6 32l9 9m0-9l-9 9", "M5 12l4 4l7-8M5 24l4 4l7-8"],
  },
  {
    page: "boundaries",
    title: "Decision boundaries",
    about: "Six learners on points that you can move, or on your own file.",
    picture: [
      "M4 34Q14 6 24 24T44 12",
      "M8 10a1 1 0 1 0 .01 0M18 7a1 1 0 1 0 .01 0M28 14a1 1 0 1 0 .01 0M36 8a1 1 0 1 0 .01 0",
      "M14 36a1 1 0 1 0 .01 0M24 38a1 1 0 1 0 .01 0M34 36a1 1 0 1 0 .01 0M41 28a1 1 0 1 0 .01 0",
    ],
  },
  {
    page: "sandbox",
    title: "Sandbox",
    about: "Simulate two models with sliders, and see what changes.",
    picture: ["M3 42H45", "M17 41Q31 -14 45 41", "M3 41Q17 -14 31 41"],
  },
  {
    page: "lab",
    title: "Estimation lab",
    about: "Train real classifiers, and estimate their accuracy in eight ways.",
    picture: [
      "M24 4V44",
      "M14 14a1 1 0 1 0 .01 0M21 14a1 1 0 1 0 .01 0M28 14a1 1 0 1 0 .01 0M35 14a1 1 0 1 0 .01 0",
      "M18 32a1 1 0 1 0 .01 0M23 32a1 1 0 1 0 .01 0M28 32a1 1 0 1 0 .01 0",
    ],
  },
] satisfies (Entry & Route)[];

function entry(route: Route, { title, about, picture = [] }: Entry, length?: string): JSX.Element {
  return (
    <li key={title}>
      <a class="card" href={linkTo(route)}>
        <svg class="picture" viewBox="0 0 48 48" aria-hidden="true">
          {picture.map((path, at) => (
            <path key={at} d={path} />
          ))}
        </svg>
        <b>{title}</b>
        <span>{about}</span>
        <small>{length}</small>
      </a>
    </li>
  );
}

export function LessonList({ store }: { store: Store }): JSX.Element {
  const isJson = ({ name }: File): number => Number(/\.json$/i.test(name));
  const own = [...new Set([...keptLessons(), ...store.lessonFiles.keys()])];
  const parts = [...new Set(LESSONS.map(({ part }) => part))];
  return (
    <>
      <h2 class="headline question">Lessons</h2>
      <p class="options">
        Take them in order. To teach with them, get a playlist, a handout and a quiz from the course pack.
        <a class="button" href={linkTo({ page: "teach", playlist: visited.playlist })}>
          Course pack
        </a>
        <FileButton
          label="Open a lesson file"
          onFiles={(files) =>
            openLesson(
              store,
              files.toSorted((a, b) => isJson(b) - isJson(a)),
            )
          }
        />
      </p>
      {own.length > 0 && (
        <section class="part">
          <h3>Your own, in this tab</h3>
          {own.map((files) => (
            <p key={files} class="options">
              <a href={linkTo({ page: "lesson", from: OPENED_FILE, files })}>{files}</a>
              <a
                class="quiet"
                href={linkTo({ page: "handout", from: OPENED_FILE, files })}
                aria-label={`Handout of ${files}`}
              >
                Handout
              </a>
            </p>
          ))}
        </section>
      )}
      {parts.map((part) => (
        <section key={part} class="part">
          <h3>{part}</h3>
          <ul class="lesson-list">
            {LESSONS.filter((lesson) => lesson.part === part).map((lesson) => {
              const title = numberedTitle(lesson);
              return entry(
                { page: "lesson", lesson: lesson.id },
                { ...lesson, title },
                lengthOf(entriesOf(lesson)),
              );
            })}
          </ul>
        </section>
      ))}
      <section class="part">
        <h3>Practise and experiment</h3>
        <ul class="lesson-list">
          {EXPERIMENTS.map((experiment) => entry({ page: experiment.page }, experiment))}
        </ul>
      </section>
    </>
  );
}
