// The store holds the open analysis. Only a successful evaluation replaces it, so bad input loses nothing.

import {
  type Choices,
  explained,
  type FilePreview,
  type InputError,
  inputError,
  isInputError,
  isSame,
  NOT_DOWNLOADED,
  type Settings,
} from "../core/core.ts";
import { wasmModule } from "../core/module.ts";
import { startsLikeReport } from "../io/record.ts";
import { isSavedFile, type Saved, unpackSaved } from "../io/saved.ts";
import { choicesOf, type ExampleName, exampleFile, OPENING } from "../samples/examples.ts";
import { matchedFiles } from "../state/linked-files.ts";
import { OPENED_FILE, type Route } from "../state/route.ts";
import { type Layout, type State, withSelected } from "../state/state.ts";
import {
  BROKEN_LINK,
  changeOfModels,
  earlierModels,
  type Stored,
  type StoredState,
  storedChoices,
  withEarlierColumns,
} from "../state/stored.ts";
import { LoadedFiles } from "./files.ts";
import type { Host } from "./host.ts";
import { openingEvaluation } from "./opening.ts";
import { checksFor, continuing, type Open, type Plan, startOf, storedOf, tasksOf } from "./plan.ts";
import type { AwaitedRecord } from "./records.ts";
import { CANCELLED } from "./remote.ts";

export interface Snapshot {
  route: Route;
  open?: Open;
  busy?: { text: string; share?: number; isChange?: boolean };
  error?: InputError;
  /** These settings came from a link or a report, and wait for their files to be opened. */
  awaited?: Pick<AwaitedRecord, "stored"> & Partial<AwaitedRecord> & { given: File[]; misfit?: string };
  /** The note says how stored settings were used, and may offer others. */
  note?: { text: string; action?: string; run?(): void };
  /** This is the lesson that the user last opened as a file. */
  lessonFile?: File;
  /** A page that has failed to load is started again when this number changes. */
  attempts?: number;
  /** The first example is on its way. */
  isStarting?: boolean;
  /** These files were dropped on an open analysis, and may add to it or replace it. */
  dropped?: File[];
  /** These files are loaded, but the choices give no dataset yet. */
  draft?: { loaded: LoadedFiles; previews: FilePreview[]; plan: Plan };
}

/** Faults within this time of each other count as the same fault. */
const RELAPSE_MS = 5000;

const isJson = ({ name }: File): boolean => /\.json$/i.test(name);

/** The field that marks a lesson stands near its start. */
async function isLesson(file: File): Promise<boolean> {
  return /"lesson_format"\s*:/.test(
    await file
      .slice(0, 4000)
      .text()
      .catch(() => ""),
  );
}

async function firstReport(files: File[]): Promise<File | undefined> {
  const starts = await Promise.all(
    files.map((file) =>
      file
        .slice(0, 100)
        .text()
        .catch(() => ""),
    ),
  );
  return files.find((_, at) => startsLikeReport(starts[at] ?? ""));
}

/** The controls of an open analysis go back to what it has. So a refused change shows its own columns only if
 * their words need an order. */
export function showsDraft({ draft, open, error }: Snapshot): boolean {
  const columns = draft?.previews.flatMap((file) => file.columns) ?? [];
  const needsOrder = columns.some(
    ({ words, full_name }) => words && error?.question?.columns.includes(full_name),
  );
  return draft !== undefined && (draft.loaded !== open?.loaded || needsOrder);
}

function hasOutput({ summary }: Open): boolean {
  return summary.models.some(({ kind }) => !["CopyOfLabel", "Covariate", "Feature"].includes(kind));
}

/** Returns what a panel needs in order to change the open analysis. */
export function controlsOf(store: Store, { loaded }: Open) {
  const choose = (change: (choices: Choices) => Choices): void =>
    store.whenComplete(() => store.choose(change, loaded));
  return {
    choose,
    change: (next: (settings: Settings) => Settings): void =>
      store.update((it) => ({ settings: next(it.settings) })),
    arrange(change: Partial<Layout>): void {
      const apply = (): void => store.update((it) => ({ layout: { ...it.layout, ...change } }));
      if (change.tab) store.whenComplete(apply);
      else apply();
    },
    setPositive(positive: string | null, model?: number): void {
      if (model !== undefined) store.update((it) => ({ settings: withSelected(it.settings, model) }));
      choose((choices) => ({ ...choices, positive }));
    },
  };
}

export class Store {
  snapshot: Snapshot = { route: { page: "explore" } };
  readonly listeners = new Set<() => void>();
  private opening?: LoadedFiles;
  /** A further choice builds on this plan, even before its evaluation has arrived. */
  private latest?: { loaded: LoadedFiles; plan: Plan };
  private completing?: Promise<void>;
  private requests = 0;
  private faults: number[] = [];

  constructor(readonly host: Host) {}

  private set(change: Partial<Snapshot>): void {
    const before = this.snapshot;
    this.snapshot = { ...before, ...change };
    const inUse = [this.snapshot.open?.loaded, this.snapshot.draft?.loaded, this.opening];
    for (const loaded of [before.open?.loaded, before.draft?.loaded]) {
      if (!inUse.includes(loaded)) loaded?.end();
    }
    for (const listener of this.listeners) listener();
  }

  show(route: Route): void {
    this.set({ route });
  }

  awaitFiles(stored?: Stored): void {
    this.set({ awaited: stored && { stored, given: [] } });
  }

  openLesson(lessonFile: File): void {
    const { route } = this.snapshot;
    this.set({ lessonFile, error: undefined, dropped: undefined });
    if (route.page !== "lesson" || route.from !== OPENED_FILE)
      this.host.go({ page: "lesson", from: OPENED_FILE });
  }

  tryAgain(): void {
    if (this.snapshot.error) this.set({ error: undefined, attempts: (this.snapshot.attempts ?? 0) + 1 });
  }

  update(change: (state: State) => Partial<State>): void {
    const { open } = this.snapshot;
    if (open) this.set({ open: { ...open, state: { ...open.state, ...change(open.state) } } });
  }

  /** Opens the first example in the viewer, which is a much smaller download than the whole core. */
  async openFirst(): Promise<void> {
    const request = this.requests;
    this.set({ isStarting: true });
    try {
      const [file, evaluation] = await Promise.all([exampleFile(OPENING), openingEvaluation()]);
      if (this.snapshot.open) return;
      // The user may have gone to a lesson meanwhile, which can ask for the example's rows.
      if (this.snapshot.route.page !== "explore") return void (await this.openExample(OPENING));
      const loaded = new LoadedFiles([file], true);
      const { state, resumed } = startOf(evaluation, { example: OPENING, choices: choicesOf(OPENING) });
      const rows = { query: loaded.query(), resampled: new Map() };
      this.set({
        open: { ...evaluation, loaded, rows, state, resumed, isInViewer: true },
        isStarting: false,
      });
    } catch (thrown) {
      if (request === this.requests) this.report(thrown);
    } finally {
      if (this.snapshot.isStarting) this.set({ isStarting: false });
    }
  }

  /** Moves the first example from the viewer to the whole core. Nothing changes on the screen. */
  complete(): Promise<void> {
    const { open } = this.snapshot;
    if (!open?.isInViewer) return Promise.resolve();
    const move = async ({ loaded, state }: Open): Promise<void> => {
      await wasmModule();
      if (this.snapshot.open?.loaded !== loaded) return;
      await loaded.load(state.choices);
      const { session, query, rows } = await loaded.evaluate(state.choices);
      loaded.worker.onDeath = (error) => this.recover(error);
      const { open } = this.snapshot;
      if (open?.loaded === loaded) this.set({ open: { ...open, session, query, rows, isInViewer: false } });
    };
    this.completing ??= move(open)
      .catch((thrown: unknown) => (thrown === CANCELLED ? undefined : Promise.reject(thrown)))
      .finally(() => {
        this.completing = undefined;
      });
    return this.completing;
  }

  /** Does something that needs the whole core: at once, or when that has arrived. */
  whenComplete(act: () => unknown): void {
    if (!this.snapshot.open?.isInViewer) return void act();
    const [request, busy] = [this.requests, { text: "Loading" }];
    this.set({ busy, error: undefined });
    this.complete().then(
      () => {
        if (this.snapshot.busy === busy) this.set({ busy: undefined });
        if (request === this.requests) act();
      },
      (thrown: unknown) => this.report(thrown),
    );
  }

  openExample(example: ExampleName, plan?: StoredState): Promise<unknown> {
    const choices = plan ? storedChoices(plan) : choicesOf(example);
    return this.openFiles(Promise.all([exampleFile(example)]), { ...plan, choices, example });
  }

  /** Returns false if another request has taken this one's place. */
  async openFiles(arriving: File[] | Promise<File[]>, plan: Plan = { choices: {} }): Promise<boolean> {
    this.cancel();
    const request = this.requests;
    let loaded: LoadedFiles | undefined;
    try {
      const files = await arriving;
      if (request !== this.requests) return false;
      loaded = new LoadedFiles(files, Boolean(plan.example));
      this.opening = loaded;
      const text = `Reading ${files.length === 1 ? files[0]?.name : `${files.length} files`}`;
      this.set({ busy: { text } });
      await loaded.load(withEarlierColumns(plan.choices, plan), plan.sheets, (share) =>
        this.set({ busy: { text, share } }),
      );
      await this.evaluate(loaded, plan);
    } catch (thrown) {
      loaded?.end();
      if (thrown !== CANCELLED && request === this.requests) this.report(thrown);
    } finally {
      if (this.opening === loaded) this.opening = undefined;
    }
    return request === this.requests;
  }

  /** Opens the user's files. A link that waits for files gives them its settings, once all are there and fit. */
  async openOwn(files: File[], plan?: Plan): Promise<void> {
    const report = files.some(isJson) && (await firstReport(files));
    if (report)
      return this.openRecord(
        report,
        files.filter((file) => file !== report),
      );
    const { awaited } = this.snapshot;
    if (awaited) {
      const { stored } = awaited;
      const given = [...awaited.given.filter(({ name }) => files.every((it) => it.name !== name)), ...files];
      const isComplete = given.length >= stored.files.length;
      if (isComplete) {
        const [ordered, renamed] = matchedFiles(stored, given);
        if (!(await this.openFiles(ordered, renamed))) return;
        const changed = (await awaited.changed?.(ordered))?.join(", ");
        const text = changed
          ? `The report was made from other content than that of ${changed}, so its numbers may differ.`
          : `These are the link's settings, which were made for ${stored.files.join(", ")}.`;
        const isUsual = awaited.changed ? !changed : isSame(renamed.files, stored.files);
        const note = { text, action: "Use the usual settings", run: () => this.openFiles(ordered) };
        if (!this.snapshot.error)
          return this.set({
            awaited: undefined,
            note: isUsual ? this.snapshot.note : note,
          });
      }
      const misfit = isComplete ? given.map(({ name }) => name).join(", ") : undefined;
      this.set({ awaited: { ...awaited, given: isComplete ? [] : given, misfit } });
    }
    await this.openFiles(files, plan);
  }

  private async openRecord(report: File, files: File[]): Promise<void> {
    try {
      const { awaitedRecord } = await import("./records.ts").catch(() => Promise.reject(NOT_DOWNLOADED));
      const record = await awaitedRecord(report);
      const open = this.snapshot.open?.loaded.files ?? [];
      const given = files.length > 0 ? files : open.filter(({ name }) => record.stored.files.includes(name));
      this.set({ awaited: { ...record, given: [] }, dropped: undefined });
      if (given.length > 0) await this.openOwn(given);
    } catch (thrown) {
      this.report(thrown);
    }
  }

  /** Saved settings come first. Any others for the same files are only offered. */
  async openSaved(saved: Promise<Saved>): Promise<void> {
    try {
      const { files, state } = await saved;
      if (!state) return void (await this.openExample(OPENING));
      const linked = this.snapshot.awaited?.stored;
      if (!(await this.openFiles(files, state)) || !linked || !isSame(linked.files, state.files)) return;
      const text = "This is the analysis as it was saved. The address holds other settings for it.";
      const note = { text, action: "Use those settings", run: () => this.openFiles(files, linked) };
      const isOther = !isSame([linked.view, linked.choices], [state.view, state.choices]);
      this.set({ awaited: undefined, note: isOther ? note : this.snapshot.note });
    } catch (thrown) {
      this.report(thrown);
    }
  }

  async openInExplorer(what: File[] | ExampleName, positive?: string): Promise<void> {
    const { route } = this.snapshot;
    const json = typeof what !== "string" && what.length === 1 && what.find(isJson);
    if (json && (await isLesson(json))) return this.openLesson(json);
    // Only the name is checked at first, because a look into every file would delay its reading by a frame.
    const page =
      typeof what !== "string" && what.length === 1 && /\.html?$/i.test(what[0]?.name ?? "") && what[0];
    if (typeof what === "string") await this.openExample(what);
    else if (page && (await isSavedFile(page))) await this.openSaved(page.text().then(unpackSaved));
    else await this.openOrComplete(what, positive);
    // Going first would leave the earlier analysis in the history, between the lesson and this one.
    if (route.page !== "explore" && this.snapshot.route === route) this.host.go({ page: "explore" });
  }

  /** Files may come one at a time. They end as they would if given together, unless the new ones are whole alone. */
  private async openOrComplete(files: File[], positive?: string): Promise<void> {
    const lacking = (): File[] =>
      (this.snapshot.error?.question?.lacks_file && this.snapshot.draft?.loaded.files) || [];
    const isRepeated = (file: File): boolean =>
      files.some(({ name, size, lastModified }) =>
        isSame([name, size, lastModified], [file.name, file.size, file.lastModified]),
      );
    const before = this.snapshot.open;
    // A file of labels opens by itself if it has a feature, which is then taken as the score.
    const unscored = before && !before.state.example && !hasOutput(before) ? before.loaded.files : [];
    const waiting = lacking();
    await this.openOwn(files, { choices: { positive } });
    const { open, error, draft } = this.snapshot;
    const isAlone = (error ? draft : open)?.loaded.files === files;
    const earlier = (waiting.length > 0 ? waiting : lacking().length > 0 ? unscored : []).filter(
      (file) => !isRepeated(file),
    );
    if (earlier.length === 0 || !isAlone || (error ? !error.question : open && hasOutput(open))) return;
    if (!(await this.openFiles([...earlier, ...files]))) return;
    // Files that cannot be joined were not meant for each other.
    if (this.snapshot.error && !this.snapshot.error.question && (!error || waiting.length === 0))
      await this.openFiles(files, { choices: { positive } });
  }

  /** A drop would otherwise throw away the user's own analysis without asking. */
  async drop(files: File[]): Promise<void> {
    const json = files.length === 1 && files.find(isJson);
    if (json && (await isLesson(json))) return this.openLesson(json);
    const { open, route, draft } = this.snapshot;
    if (route.page === "explore" && open?.state.example === null && !draft) this.set({ dropped: files });
    else this.openInExplorer(files);
  }

  async addFiles(files: File[]): Promise<void> {
    const { open } = this.snapshot;
    if (open) await this.openOwn([...open.loaded.files, ...files], { ...continuing(open), example: null });
  }

  /** Another sheet has other columns, so the choices are usually reset. */
  pickSheet(loaded: LoadedFiles, file: string, sheet: string, choices: Choices = {}): Promise<unknown> {
    const sheets = Object.fromEntries(
      loaded.workbooks.map((book) => [book.file, book.file === file ? sheet : book.sheet]),
    );
    const { open, draft } = this.snapshot;
    const otherTasks = open?.loaded === loaded ? tasksOf(open) : draft?.plan.otherTasks;
    return this.openFiles(loaded.files, { sheets, choices, otherTasks });
  }

  /** Reads the open files in another way, or mends the refused plan of a draft. */
  async choose(change: (choices: Choices) => Choices, loaded: LoadedFiles, refused?: Plan): Promise<void> {
    const { open } = this.snapshot;
    const plan = this.latest?.loaded === loaded ? this.latest.plan : (refused ?? (open && continuing(open)));
    const isChange = plan?.isChange || loaded === open?.loaded;
    if (plan) await this.reread(loaded, { ...plan, choices: change(plan.choices), isChange });
  }

  async reread(loaded: LoadedFiles, plan: Plan): Promise<void> {
    const [{ open }, latest] = [this.snapshot, { loaded, plan }];
    this.latest = latest;
    try {
      const previews = (loaded === open?.loaded ? open : this.snapshot.draft)?.previews ?? [];
      const hasUnread = previews.some(({ columns }) => columns.some(({ is_unread }) => is_unread));
      if (hasUnread && (await loaded.query()("names_unread", plan.choices)))
        await this.openFiles(loaded.files, plan);
      else await this.evaluate(loaded, plan);
    } catch (thrown) {
      if (thrown === CANCELLED) return;
      if (loaded === open?.loaded) this.recover(thrown);
      else this.report(thrown);
    } finally {
      if (this.latest === latest) this.latest = undefined;
    }
  }

  private async evaluate(loaded: LoadedFiles, given: Plan): Promise<void> {
    this.set({ busy: { text: "Sorting the scores", isChange: loaded === this.snapshot.open?.loaded } });
    const earlier = earlierModels(given);
    const plan =
      earlier.length > 0
        ? { ...given, choices: await loaded.query()("restoring", given.choices, earlier) }
        : given;
    const evaluated = loaded.evaluate(plan.choices, checksFor(plan));
    evaluated.catch(() => {});
    // The worker answers in order, so the previews are those of this evaluation.
    const previews = await loaded.query()("previews");
    try {
      const evaluation = await evaluated;
      loaded.worker.onDeath = (error) => this.recover(error);
      const { fits, ...start } = startOf({ ...evaluation, previews, loaded }, plan, this.snapshot.open);
      const open = { ...evaluation, loaded, previews, ...start };
      const text = fits && changeOfModels(plan, evaluation.summary);
      this.set({
        open,
        busy: undefined,
        error: fits ? undefined : BROKEN_LINK,
        draft: undefined,
        ...(text && { note: { text } }),
      });
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      this.set({ busy: undefined, error: thrown, draft: { loaded, previews, plan } });
    }
  }

  /** A worker cannot be interrupted, so a change is stopped by reading the files again as they were. */
  stop(): void {
    const { open, busy } = this.snapshot;
    if (open && busy?.isChange) open.loaded.end();
    if (!open?.loaded.hasEnded) return void this.cancel();
    this.openFiles(open.loaded.files, storedOf(open));
  }

  /** Stops opening any files, and clears the error. */
  cancel(): void {
    this.requests++;
    if (this.opening !== this.snapshot.open?.loaded) this.opening?.end();
    this.set({ busy: undefined, error: undefined, draft: undefined, dropped: undefined, note: undefined });
  }

  /** Ends the workers, and forgets the analysis. */
  close(): void {
    this.cancel();
    this.set({ open: undefined });
  }

  report(thrown: unknown): void {
    this.set({ busy: undefined, error: explained(thrown), draft: undefined });
  }

  /** Opens the same files again after a panic. It tries twice, and the second try resets the settings. */
  async recover(thrown: unknown): Promise<void> {
    const { open } = this.snapshot;
    if (!open) return;
    this.faults = [...this.faults.filter((time) => Date.now() - time < RELAPSE_MS), Date.now()];
    const { example, sheets, choices } = open.state;
    const attempt = [
      { plan: storedOf(open), advice: "The analysis has been opened again, as you left it." },
      {
        plan: { example, sheets, choices },
        advice: "The analysis has been opened again, with its first settings.",
      },
    ][this.faults.length - 1];
    this.set({ open: undefined });
    if (attempt) await this.openFiles(open.loaded.files, attempt.plan);
    const advice = (this.snapshot.open && attempt?.advice) || "Open the files again, or reload the page.";
    console.warn(thrown);
    this.set({ error: inputError("", "ROC Explorer hit a fault of its own.", advice) });
  }
}
