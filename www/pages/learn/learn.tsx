import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { inputError } from "../../core/core.ts";
import { OPENED_FILE, type Route } from "../../state/route.ts";
import { BROKEN_LINK } from "../../state/stored.ts";
import { Toast } from "../../widgets/progress.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import { BoundariesPage } from "./boundaries.tsx";
import { Help } from "./help.tsx";
import { LabPage } from "./lab.tsx";
import { LESSONS, type Lesson, stepIdsOf } from "./lesson.ts";
import { readLesson } from "./lesson-file.ts";
import { LessonList } from "./lesson-list.tsx";
import { LessonPage } from "./lesson-page.tsx";
import { PracticePage } from "./practice.tsx";
import { SandboxPage } from "./simulation.tsx";
import type { PageProps } from "./stage-link.ts";
// The pages share these styles, and a later file overrides an earlier one.
import "./lesson-list.css";
import "./lesson.css";
import "./stage.css";
import "./boundaries.css";
import "./sandbox.css";
import "./step.css";
import "./presenting.css";
import "./help.css";

const FILE_IS_GONE = inputError("", "This lesson came from a file on this device.", "Open that file again.");

function Lessons({ store, route }: PageProps & { route: Route & { page: "lesson" } }): JSX.Element {
  const source = route.from === OPENED_FILE ? store.lessonFile : route.from;
  const load = async (): Promise<Lesson[]> =>
    source ? [await readLesson(source)] : Promise.reject(FILE_IS_GONE);
  const { value: own, error, share } = useAsync(load, [source, route.from], route.from !== undefined);
  const course = route.from ? (own ?? []) : LESSONS;
  const lesson = route.from ? course[0] : course.find(({ id }) => id === route.lesson);
  const step = lesson && stepIdsOf(lesson).find((id) => id === (route.step ?? id));
  const fault = error ?? (share === undefined && !step ? BROKEN_LINK : undefined);
  useEffect(() => void (fault && store.report(fault)), [fault]);
  if (lesson && step)
    return <LessonPage store={store} route={route} course={course} lesson={lesson} stepId={step} />;
  return fault ? <LessonList store={store} /> : <Toast text="Checking the lesson" />;
}

export function LearnPages({ store, route }: PageProps): JSX.Element {
  if (route.page === "help") return <Help />;
  if (route.page === "sandbox") return <SandboxPage key={route.state} store={store} route={route} />;
  if (route.page === "boundaries") return <BoundariesPage key={route.state} store={store} route={route} />;
  if (route.page === "lab") return <LabPage key={route.state} store={store} route={route} />;
  if (route.page === "practice") return <PracticePage key={route.seed} store={store} route={route} />;
  return route.page === "lesson" ? <Lessons store={store} route={route} /> : <LessonList store={store} />;
}
