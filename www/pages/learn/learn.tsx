import type { JSX } from "preact";
import { HandoutPage } from "../teach/handout-page.tsx";
import { PlaylistPage } from "../teach/playlist-page.tsx";
import { QuizPage } from "../teach/quiz-page.tsx";
import { BoundariesPage } from "./boundaries.tsx";
import { Help } from "./help.tsx";
import { LabPage } from "./lab.tsx";
import { LessonList } from "./lesson-list.tsx";
import { LessonPage } from "./lesson-page.tsx";
import { PracticePage } from "./practice.tsx";
import { SandboxPage } from "./simulation.tsx";
import type { PageProps } from "./stage-link.ts";
import { WithCourse } from "./with-course.tsx";
// The pages share these styles, and a later file overrides an earlier one.
import "./lesson-list.css";
import "./lesson.css";
import "./stage.css";
import "./boundaries.css";
import "./sandbox.css";
import "./formula.css";
import "./step.css";
import "./presenting.css";
import "./help.css";
import "../teach/teach.css";
import "../teach/handout.css";

const COURSE_PAGES = { lesson: LessonPage, teach: PlaylistPage, handout: HandoutPage, quiz: QuizPage };

export function LearnPages({ store, route }: PageProps): JSX.Element {
  switch (route.page) {
    case "help":
      return <Help />;
    case "sandbox":
      return <SandboxPage key={route.state} store={store} route={route} />;
    case "boundaries":
      return <BoundariesPage key={route.state} store={store} route={route} />;
    case "lab":
      return <LabPage key={route.state} store={store} route={route} />;
    case "practice":
      return <PracticePage key={route.seed} store={store} route={route} />;
    case "learn":
    case "explore":
      return <LessonList store={store} />;
  }
  const Page = COURSE_PAGES[route.page];
  return (
    <WithCourse store={store} address={route}>
      {(course) => <Page store={store} route={route} course={course} />}
    </WithCourse>
  );
}
