import type { JSX } from "preact";
import type { Store } from "../../session/store.ts";
import { linkTo, type Route } from "../../state/route.ts";
import { FileButton } from "../../widgets/controls.tsx";
import { LESSONS, type Lesson } from "./lesson.ts";
import { Picture } from "./pictures.tsx";

/** Each part of the path starts at this lesson. */
const PARTS = [
  ["threshold", "One threshold"],
  ["roc", "All thresholds: the ROC curve"],
  ["classes", "Trained models"],
  ["calibration", "Probabilities and groups"],
];

const EXPERIMENTS = [
  ["practice", "Practice", "New exercises that are marked, and that print with an answer key."],
  ["boundaries", "Decision boundaries", "Six learners on points that you can move, or on your own file."],
  ["sandbox", "Sandbox", "Simulate two models with sliders, and see what changes."],
  ["lab", "Estimation lab", "Train real classifiers, and estimate their accuracy in eight ways."],
] as const;

/** A student reads about 120 words in a minute, and takes about a minute for each step's action. */
function lengthOf({ steps }: Lesson): string {
  const words = steps.flatMap(({ question, action, answer }) => `${question} ${action} ${answer}`.split(" "));
  return `${steps.length} ${steps.length > 1 ? "steps" : "step"}, about ${Math.round(words.length / 120 + steps.length)} minutes`;
}

function entry(route: Route, id: string, title: string, about?: string, length?: string): JSX.Element {
  return (
    <li key={id}>
      <a class="card" href={linkTo(route)}>
        <Picture name={id} />
        <b>{title}</b>
        <span>{about}</span>
        <small>{length}</small>
      </a>
    </li>
  );
}

export function LessonList({ store }: { store: Store }): JSX.Element {
  const starts = PARTS.map(([first]) => LESSONS.findIndex(({ id }) => id === first));
  return (
    <>
      <h2 class="question">Lessons</h2>
      <p class="options">
        Take them in order, or select Present in a lesson to show it to a class.
        <FileButton label="Open a lesson file" onFiles={([file]) => file && store.openLesson(file)} />
      </p>
      {PARTS.map(([, title], part) => (
        <section key={title} class="part">
          <h3>{title}</h3>
          <ul class="lesson-list">
            {LESSONS.slice(starts[part], starts[part + 1]).map((lesson) => {
              const [{ id, title, about }, number] = [lesson, LESSONS.indexOf(lesson) + 1];
              return entry(
                { page: "lesson", lesson: id },
                id,
                `${number}. ${title}`,
                about,
                lengthOf(lesson),
              );
            })}
          </ul>
        </section>
      ))}
      <section class="part">
        <h3>Practise and experiment</h3>
        <ul class="lesson-list">
          {EXPERIMENTS.map(([page, title, about]) => entry({ page }, page, title, about))}
        </ul>
      </section>
    </>
  );
}
