import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { explained, type InputError } from "../../core/core.ts";
import { openLesson } from "../../session/inputs.ts";
import type { Store } from "../../session/store.ts";
import { type CourseAddress, OPENED_FILE } from "../../state/route.ts";
import { Button, FileButton } from "../../widgets/controls.tsx";
import { Toast } from "../../widgets/progress.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import { builtInCourse, type Course, lastOpened, lessonFileName, ownCourse } from "./course.ts";
import { fileNameOf } from "./lesson-file.ts";
import { LessonList } from "./lesson-list.tsx";

type NoticeProps = { store: Store; error: InputError & { lacks?: string }; files?: File[] };

/** This notice belongs to the address, so it stays until the user goes elsewhere. */
export function NotOpened({ store, error, files }: NoticeProps): JSX.Element {
  const lacks = files && error.lacks;
  const add = (added: File[]): void => openLesson(store, files?.toSpliced(1, 0, ...added) ?? []);
  const name = files?.[0]?.name ?? "";
  const earlier = lastOpened.get(name)?.held;
  useLayoutEffect(() => {
    store.awaitedByLesson = lacks ? { names: [lacks], files } : undefined;
    return () => {
      store.awaitedByLesson = undefined;
      if (store.lessonFiles.get(name) === files) store.lessonFiles.delete(name);
    };
  }, [lacks, files]);
  return (
    <>
      <div class={lacks ? "notice trouble asking" : "notice trouble"}>
        <p role="alert">
          {error.place && <b>{error.place}: </b>}
          {lacks ? `this lesson needs its data file, ${lacks}.` : `${error.message} ${error.advice}`}
          {lacks && <small> {error.message}</small>}
        </p>
        {(earlier || lacks) && (
          <p class="options">
            {earlier && (
              <Button onClick={() => openLesson(store, earlier)}>Return to the version that opened</Button>
            )}
            {lacks && (
              <FileButton
                label={`Add ${lacks}`}
                class="primary"
                onFiles={(added) => add(added.length === 1 ? [new File(added, lacks)] : added)}
              />
            )}
          </p>
        )}
      </div>
      <LessonList store={store} />
    </>
  );
}

type Props = { store: Store; address: CourseAddress; children(course: Course): JSX.Element };

/** Opens the course that an address names, or says why it cannot. */
export function WithCourse({ store, address, children }: Props): JSX.Element {
  const { lesson, playlist, from, files, rows } = address;
  const opened = from === OPENED_FILE && !rows ? store.lessonFiles.get(lessonFileName(address)) : undefined;
  const own = useAsync(() => ownCourse(store, address), [from, files, rows, opened], from !== undefined);
  const builtIn = useMemo((): { value?: Course; error?: unknown } => {
    try {
      return from ? {} : { value: builtInCourse(address) };
    } catch (error) {
      return { error };
    }
  }, [from, lesson, playlist]);
  const { value: course, error } = from ? own : builtIn;
  useLayoutEffect(() => {
    const hasData = course?.lesson?.steps.some(({ data }) => typeof data !== "string") ?? false;
    store.shownLesson = course?.files && { files: course.files, hasData };
    const names = course?.files?.slice(1).map(({ name }) => fileNameOf(decodeURIComponent(name))) ?? [];
    if (course?.files && from === OPENED_FILE) store.awaitedByLesson = { names, files: course.files };
    return () => {
      if (store.awaitedByLesson?.files === course?.files) store.awaitedByLesson = undefined;
      store.shownLesson = undefined;
    };
  }, [course]);
  if (error) return <NotOpened store={store} error={explained(error)} files={opened} />;
  if (!course) return <Toast text="Checking the lesson" />;
  return (
    <>
      {course.isAtRisk && (
        <p class="unmet" role="status">
          The browser cannot store this lesson, so a reload will close it. Export can save it as one HTML
          file.
        </p>
      )}
      {children(course)}
    </>
  );
}
