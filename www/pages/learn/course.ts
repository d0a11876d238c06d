// A course is the row of steps that an address names: built-in lessons, a playlist, or a lecturer's own lesson.
import { inputError } from "../../core/core.ts";
import { unpackedRows } from "../../io/linked-rows.ts";
import type { Store } from "../../session/store.ts";
import { isObject } from "../../state/guards.ts";
import { type CourseAddress, OPENED_FILE } from "../../state/route.ts";
import { notOpened, require } from "./file-fields.ts";
import { keepLesson, keptLesson, keptLessons } from "./kept.ts";
import { type Entry, entriesOf, LESSONS, type Lesson } from "./lesson.ts";
import { fetchBeside, readLesson } from "./lesson-file.ts";
import { linkedPlaylist, type Playlist, playlistLink, readPlaylist } from "./playlist.ts";

const MOST_BYTES = 2e6;

export interface Course {
  title: string;
  entries: Entry[];
  /** Every link within the course has these fields. */
  address: CourseAddress;
  lesson?: Lesson;
  playlist?: Playlist;
  /** These are a lecturer's lesson file, and then the files of its data. */
  files?: File[];
  /** The browser could not store the files, so a reload would close the lesson. */
  isAtRisk?: boolean;
}

export function courseOfPlaylist(playlist: Playlist): Course {
  return { ...playlist, playlist, address: { playlist: playlistLink(playlist) } };
}

const courseOfLesson = (lesson: Lesson, address: CourseAddress): Course => ({
  title: lesson.title,
  entries: entriesOf(lesson),
  lesson,
  address,
});

export function builtInCourse({ lesson: id, playlist }: CourseAddress): Course {
  if (playlist !== undefined || id === undefined)
    return courseOfPlaylist(linkedPlaylist(playlist ?? "lecture"));
  const lesson = LESSONS.find((lesson) => lesson.id === id);
  if (!lesson) throw inputError("This link", `there is no lesson "${id}".`, "Choose one from the list.");
  return courseOfLesson(lesson, { lesson: id });
}

/** `files` are the lesson and any files that came with it. An address in a lesson is relative to `base`. */
async function readCourse(
  [file, ...given]: File[],
  address: CourseAddress,
  base: URL,
  earlier?: Course,
): Promise<Course> {
  const place = address.from === OPENED_FILE ? (file?.name ?? "") : (address.from ?? "");
  let json: unknown;
  try {
    require(file && file.size <= MOST_BYTES, "a lesson or a playlist may have at most 2 MB");
    json = JSON.parse(await file.text());
  } catch (thrown) {
    throw notOpened("file", place, thrown);
  }
  const { id, steps, playlist_format } = isObject(json) ? json : ({} as Record<string, unknown>);
  if (playlist_format !== undefined || (Array.isArray(steps) && typeof steps[0] === "string"))
    return courseOfPlaylist(readPlaylist(json, place));
  // A corrected lesson keeps the data that it had. Another lesson may only share its file's name.
  if (earlier?.files && earlier.lesson?.id === id) given.push(...earlier.files.slice(1));
  const [lesson, dataFiles] = await readLesson(json, { place, base, given });
  return { ...courseOfLesson(lesson, address), files: [file, ...dataFiles] };
}

/** Each file's name has the last version that opened here, which a faulty one must not replace. */
export const lastOpened = new Map<string, Course & { held: File[] }>();

export const lessonFileName = ({ files = "" }: CourseAddress): string => files.split("/")[0] ?? "";

async function openedCourse(store: Store, { from, files, rows }: CourseAddress): Promise<Course> {
  const name = lessonFileName({ files });
  const held = rows
    ? await unpackedRows(rows, files?.split("/") ?? []).catch(() =>
        Promise.reject(notOpened("lesson", "This link", "it is cut off or damaged")),
      )
    : (store.lessonFiles.get(name) ?? lastOpened.get(name)?.held ?? (await keptLesson(name)));
  if (!held)
    throw inputError(
      name,
      "This lesson came from a file, and the link does not hold it.",
      "Open that file again.",
    );
  const read = (earlier?: Course): Promise<Course> =>
    readCourse(held, { from, files, rows }, new URL(document.baseURI), earlier);
  if (rows) {
    const course = await read();
    if (!store.lessonFiles.has(name) && !keptLessons().includes(name)) store.lessonFiles.set(name, held);
    return course;
  }
  const last = lastOpened.get(name);
  // A lesson is read only once, because each of its data sets keeps a worker.
  if (last?.held === held) return last;
  const course = await read(last);
  const isAtRisk = !(await keepLesson(name, course.files ?? held)) && !course.playlist;
  lastOpened.set(name, { ...course, isAtRisk, held });
  return { ...course, isAtRisk };
}

export async function ownCourse(store: Store, address: CourseAddress): Promise<Course> {
  const { from = "" } = address;
  if (from === OPENED_FILE) return openedCourse(store, address);
  const fetched = async (): Promise<[File, URL]> => {
    const url = new URL(from, document.baseURI);
    return [await fetchBeside(url, url.pathname.split("/").at(-1) || "lesson.json"), url];
  };
  const [file, base] = await fetched().catch((thrown) => Promise.reject(notOpened("lesson", from, thrown)));
  return readCourse([file], { from }, base);
}
