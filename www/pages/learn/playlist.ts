// A playlist lists steps of the built-in lessons. docs/course-pack.md describes its format.
import { MOST_TITLE_LETTERS } from "../../io/writers/quiz/formats.ts";
import { packed, unpacked } from "../../state/stored.ts";
import { checkFields, type Fields, formatUpTo, notOpened, require } from "./file-fields.ts";
import { type Entry, entriesOf, LESSONS, stepIdsOf } from "./lesson.ts";

const FORMAT = 1;

export interface Playlist {
  title: string;
  entries: Entry[];
}

const PLAYLIST: Fields = {
  playlist_format: formatUpTo(FORMAT),
  title: [
    (value) => typeof value === "string" && value.trim() !== "" && value.length <= MOST_TITLE_LETTERS,
    `a text of at most ${MOST_TITLE_LETTERS} characters`,
  ],
  steps: [Array.isArray, 'a list, such as ["tour/scores", "roc/tie"]'],
};

export const nameOf = ({ lesson, step }: Entry): string => `${lesson.id}/${step}`;

function entryOf(name: unknown): Entry {
  require(typeof name === "string" &&
    name.split("/").length === 2, 'a step is written as "lesson/step", such as "roc/tie"');
  const [id, step = ""] = name.split("/");
  const lesson = LESSONS.find((lesson) => lesson.id === id);
  require(lesson, `there is no lesson "${id}". The lessons are ${LESSONS.map(({ id }) => id).join(", ")}`);
  require(stepIdsOf(lesson).includes(
    step,
  ), `the lesson "${id}" has no step "${step}". Its steps are ${stepIdsOf(lesson).join(", ")}`);
  return { lesson, step };
}

export function readPlaylist(value: unknown, source: string): Playlist {
  let place = source;
  try {
    const { title, steps } = checkFields<{ title: string; steps: unknown[] }>(
      value,
      PLAYLIST,
      "the playlist",
    );
    const entries = steps.map((name, at) => {
      place = `${source}, step ${at + 1}`;
      require(steps.indexOf(name) ===
        at, `"${name}" is also step ${steps.indexOf(name) + 1}, and a step may be listed only once`);
      return entryOf(name);
    });
    return { title, entries };
  } catch (thrown) {
    throw notOpened("playlist", place, thrown);
  }
}

export function storedPlaylist({ title, entries }: Playlist): object {
  return { playlist_format: FORMAT, title, steps: entries.map(nameOf) };
}

const LECTURE = {
  threshold: "scores flag sort cells trade remember",
  accuracy: "lazy fooled check remember",
  costs: "door shop",
  "precision-recall": "precision recall harmonic",
  estimates: "training folds kfold remember",
  learning: "thin-training thin-test remember",
  roc: "up-right tie finish corner",
  auc: "column area coin",
  tour: "remember",
  better: "cross noise resample pairing verdict remember",
};

export const PLAYLISTS = new Map<string, Playlist>([
  ["short", { title: "ROC in five minutes", entries: LESSONS.slice(0, 1).flatMap(entriesOf) }],
  [
    "lecture",
    {
      title: "Classifier evaluation in one lecture",
      entries: Object.entries(LECTURE).flatMap(([id, steps]) =>
        steps.split(" ").map((step) => entryOf(`${id}/${step}`)),
      ),
    },
  ],
  ["everything", { title: "Classifier evaluation: all lessons", entries: LESSONS.flatMap(entriesOf) }],
]);

/** A link names a built-in playlist, or else holds the whole of a lecturer's own. */
export function linkedPlaylist(text: string): Playlist {
  const [known, stored] = [PLAYLISTS.get(text), unpacked(text)];
  if (known) return known;
  if (stored !== undefined) return readPlaylist(stored, "This link");
  const cause = `its playlist is cut off or damaged, and is none of ${[...PLAYLISTS.keys()].join(", ")}`;
  throw notOpened("playlist", "This link", cause);
}

export function playlistLink(playlist: Playlist): string {
  return [...PLAYLISTS].find(([, known]) => known === playlist)?.[0] ?? packed(storedPlaylist(playlist));
}
