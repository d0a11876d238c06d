// Each kind of input becomes files and a plan here: examples, the user's files, reports, saved files and drops.
import { type Choices, isSame } from "../core/core.ts";
import { readRecord, startsLikeReport } from "../io/record.ts";
import { type Saved, startsLikeSaved, unpackSaved } from "../io/saved.ts";
import { choicesOf, type ExampleName, exampleFile, OPENING } from "../samples/examples.ts";
import { fileNames, matchedFiles } from "../state/linked-files.ts";
import { OPENED_FILE, routeOf } from "../state/route.ts";
import type { StoredState } from "../state/stored.ts";
import type { LoadedFiles } from "./files.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { choicesBySheets, continuing, type Open, type Plan, sheetsKey } from "./plan.ts";
import { type AwaitedFiles, cancelled, withAwaited, withDropped, withNote } from "./snapshot.ts";
import type { Store } from "./store.ts";

/** A lesson, a report and a saved file are each marked within this many bytes. */
const HEAD_BYTES = 4000;

/** The name is checked first, because a look into every file would delay its reading by a frame. */
async function findFile(
  files: File[],
  ending: RegExp,
  test: (head: string) => boolean,
): Promise<File | undefined> {
  for (const file of files.filter(({ name }) => ending.test(name))) {
    const head = file.slice(0, HEAD_BYTES).text();
    if (test(await head.catch(() => ""))) return file;
  }
}

/** A mistyped or missing format field still leads to the reader that can name it. */
const LESSON_MARK = /(lesson|playlist).?format.?\s*:|"steps":\s*\[\s*"[\w-]+\//i;

const findLesson = (files: File[]): Promise<File | undefined> =>
  findFile(files, /\.json$/i, (head) => LESSON_MARK.test(head));

const holdLesson = (store: Store, files: File[]): unknown =>
  files[0] && store.lessonFiles.set(files[0].name, files);

/** The first file is a lesson or a playlist, and the others may be its data. */
export function openLesson(store: Store, files: File[]): void {
  holdLesson(store, files);
  store.apply(cancelled);
  store.host.go({ page: "lesson", from: OPENED_FILE, files: files[0]?.name });
}

export function openExample(store: Store, example: ExampleName, plan?: StoredState): Promise<unknown> {
  const choices = plan?.choices ?? choicesOf(example);
  return store.openFiles(Promise.all([exampleFile(example)]), { ...plan, choices, example });
}

/** Opens the user's files. A report among them, or a link that waits, gives them its settings if those fit. */
export async function openOwn(store: Store, files: File[], plan?: Plan): Promise<void> {
  try {
    const report = await findFile(files, /\.json$/i, startsLikeReport);
    if (report) return await openReport(store, report, files.toSpliced(files.indexOf(report), 1));
    const { awaited } = store.snapshot;
    if (!awaited || !(await openAwaited(store, awaited, files))) await store.openFiles(files, plan);
  } catch (thrown) {
    store.report(thrown);
  }
}

async function openReport(store: Store, report: File, files: File[]): Promise<void> {
  const { stored, files: fingerprints } = readRecord(await report.text());
  const named = store.open?.loaded.files.filter(({ name }) => stored.files.includes(name)) ?? [];
  const given = files.length > 0 ? files : named;
  store.apply(withAwaited, { stored, fingerprints, given: [] });
  if (given.length > 0) await openOwn(store, given);
}

/** Returns false if some files are still missing, or if the settings do not fit. */
async function openAwaited(store: Store, awaited: AwaitedFiles, files: File[]): Promise<boolean> {
  const given = [...awaited.given.filter(({ name }) => files.every((file) => file.name !== name)), ...files];
  if (given.length < awaited.stored.files.length) {
    store.apply(withAwaited, { ...awaited, given, misfit: undefined });
    return false;
  }
  const [ordered, renamed] = matchedFiles(awaited.stored, given);
  if (!(await store.openFiles(ordered, renamed))) return true;
  if (store.error) {
    store.apply(withAwaited, { ...awaited, given: [], misfit: fileNames(given.map(({ name }) => name)) });
    return false;
  }
  store.apply(withAwaited, undefined);
  const text = await mismatchOf(awaited, ordered, renamed.files);
  const button = { text: "Use the usual settings", run: () => store.openFiles(ordered) };
  if (text && store.open?.loaded.files === ordered) store.apply(withNote, { text, button });
  return true;
}

/** A link knows its files by their names, and a report knows them by their content. */
async function mismatchOf(
  { stored, fingerprints }: AwaitedFiles,
  files: File[],
  names: string[],
): Promise<string> {
  const madeFor = `These are the link's settings, which were made for ${fileNames(stored.files)}.`;
  if (!fingerprints) return isSame(names, stored.files) ? "" : madeFor;
  const found = await fingerprintsOf(files);
  const changed = found.filter((file) => fingerprints.every(({ sha256 }) => sha256 !== file.sha256));
  const list = fileNames(changed.map(({ name }) => name));
  return list && `The report was made from other content than that of ${list}, so its numbers may differ.`;
}

/** The saved settings are used. If the address holds others for the same files, a button switches to those. */
export async function openSaved(store: Store, saved: Promise<Saved>): Promise<void> {
  try {
    const { files, state } = await saved;
    if (!state) holdLesson(store, files);
    if (!state) return void (await openExample(store, OPENING));
    const linked = store.snapshot.awaited?.stored;
    if (!(await store.openFiles(files, state)) || !linked || !isSame(linked.files, state.files)) return;
    store.apply(withAwaited, undefined);
    if (isSame([linked.view, linked.choices], [state.view, state.choices])) return;
    const text = "This is the analysis as it was saved. The address holds other settings for it.";
    const button = { text: "Use those settings", run: () => store.openFiles(files, linked) };
    store.apply(withNote, { text, button });
  } catch (thrown) {
    store.report(thrown);
  }
}

export async function openInExplorer(
  store: Store,
  input: File[] | ExampleName,
  positive?: string,
): Promise<void> {
  const { route } = store.snapshot;
  if (typeof input === "string") await openExample(store, input);
  else {
    const lesson = await findLesson(input);
    if (lesson) return openLesson(store, [lesson, ...input.filter((file) => file !== lesson)]);
    const asking = store.awaitedByLesson;
    if (asking && input.some(({ name }) => asking.names.includes(name)))
      return openLesson(store, asking.files.toSpliced(1, 0, ...input));
    const page = input.length === 1 && (await findFile(input, /\.html?$/i, startsLikeSaved));
    const saved = page ? page.text().then(unpackSaved) : undefined;
    const held = await saved?.catch(() => undefined);
    // A page that was saved from Learn has no analysis, so it leads to its lesson.
    if (held && !held.state) {
      holdLesson(store, held.files);
      store.apply(cancelled);
      return store.host.go(routeOf(held.start ?? "") ?? { page: "learn" });
    }
    await (saved ? openSaved(store, saved) : openOrJoin(store, input, positive));
  }
  // Going first would leave the earlier analysis in the history, between the lesson and this one.
  if (route.page !== "explore" && store.snapshot.route === route) store.host.go({ page: "explore" });
}

function hasOutput({ summary }: Open): boolean {
  return summary.models.some(({ kind }) => !["CopyOfLabel", "Covariate", "Feature"].includes(kind));
}

/** Files may come one at a time. They end as they would if given together, unless the new ones are whole alone. */
async function openOrJoin(store: Store, files: File[], positive?: string): Promise<void> {
  const incomplete = (): File[] =>
    (store.refusal?.error.question?.lacks_file && store.refusal.loaded.files) || [];
  const identity = ({ name, size, lastModified }: File): string => `${size} ${lastModified} ${name}`;
  const [before, waiting] = [store.open, incomplete()];
  // A file of labels opens by itself if it has a feature, which is then taken as the score.
  const unscored = before && !before.state.example && !hasOutput(before) ? before.loaded.files : [];
  await openOwn(store, files, { choices: { positive } });
  const { open, error, refusal } = store;
  const partners = waiting.length > 0 ? waiting : incomplete().length > 0 ? unscored : [];
  const earlier = partners.filter((file) => !files.map(identity).includes(identity(file)));
  const isAlone = (error ? refusal : open)?.loaded.files === files;
  if (earlier.length === 0 || !isAlone || (error ? !error.question : open && hasOutput(open))) return;
  if (!(await store.openFiles([...earlier, ...files]))) return;
  // Files that cannot be joined were not meant for each other.
  if (store.error && !store.error.question && (!error || waiting.length === 0))
    await store.openFiles(files, { choices: { positive } });
}

/** A drop on the user's own analysis asks first, because it would otherwise throw that analysis away. */
export async function drop(store: Store, files: File[]): Promise<void> {
  const isAtRisk =
    store.snapshot.route.page === "explore" && store.open?.state.example === null && !store.refusal;
  if (isAtRisk && !(await findLesson(files))) store.apply(withDropped, files);
  else await openInExplorer(store, files);
}

export async function addFiles(store: Store, files: File[]): Promise<void> {
  const { open } = store;
  if (open) await openOwn(store, [...open.loaded.files, ...files], { ...continuing(open), example: null });
}

/** A sheet gets the choices that it was left with. A new one gets the present ones, if they fit its columns. */
export async function pickSheet(
  store: Store,
  loaded: LoadedFiles,
  file: string,
  sheet: string,
  answer?: Choices,
): Promise<void> {
  const workbooks = loaded.workbooks.map((book) => (book.file === file ? { ...book, sheet } : book));
  const sheets = Object.fromEntries(workbooks.map((book) => [book.file, book.sheet]));
  const continues = store.open?.loaded === loaded || store.refusal?.plan.continues;
  const open = continues ? store.open : undefined;
  const left = open && choicesBySheets(open)[sheetsKey(workbooks)];
  const choices = answer ?? left ?? open?.state.choices ?? {};
  const isCurrent = await store.openFiles(loaded.files, {
    sheets,
    choices,
    continues,
    isChange: Boolean(left),
  });
  if (isCurrent && store.error && !answer && !isSame(choices, {}))
    await store.openFiles(loaded.files, { sheets, choices: {}, continues });
}
