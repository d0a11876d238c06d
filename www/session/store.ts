// The store holds the open analysis. Only a successful evaluation replaces it, so bad input loses nothing.

import {
  type Choices,
  type FilePreview,
  type InputError,
  inputError,
  isInputError,
  isSame,
  messageOf,
  type Settings,
} from "../core/core.ts";
import { bestBuild } from "../core/module.ts";
import { isSavedFile, type Saved, unpackSaved } from "../io/saved.ts";
import { choicesOf, type ExampleName, exampleFile, withPresets } from "../samples/examples.ts";
import type { Route } from "../state/route.ts";
import { carriedOver, type Layout, STARTING_LAYOUT, type State } from "../state/state.ts";
import {
  alignedSettings,
  BROKEN_LINK,
  fromStoredSettings,
  packed,
  type Stored,
  type StoredState,
  storedChoices,
  toStoredState,
} from "../state/stored.ts";
import { type Evaluation, LoadedFiles } from "./files.ts";
import type { Host } from "./host.ts";
import { CANCELLED } from "./remote.ts";

export interface Open extends Required<Evaluation> {
  loaded: LoadedFiles;
  previews: FilePreview[];
  state: State;
}

/** A plan says how to read some files, and which settings to start with. */
interface Plan extends Partial<Stored> {
  choices: Choices;
  /** A plan that continues keeps what the user has set in the open analysis. */
  continues?: boolean;
}

export interface Snapshot {
  route: Route;
  open?: Open;
  busy?: { text: string; share?: number; canCancel: boolean };
  error?: InputError;
  /** These settings came from a link, and wait for their files to be opened. */
  awaited?: Stored;
  /** These files were dropped on an open analysis, and may add to it or replace it. */
  dropped?: File[];
  /** These files are loaded, but the choices give no dataset yet. */
  draft?: { loaded: LoadedFiles; previews: FilePreview[]; plan: Plan };
}

/** Faults within this time of each other count as the same fault. */
const RELAPSE_MS = 5000;

function continuing({ state: { example, sheets, choices } }: Open): Plan {
  return { example, sheets, choices, continues: true };
}

export function storedOf({ state, loaded, summary }: Open): Stored {
  const [files, models] = [loaded.files.map(({ name }) => name), summary.models.map(({ key }) => key)];
  return { ...toStoredState(state), files, models };
}

export function explorerRoute(open: Open): Route {
  return { page: "explore", state: packed(storedOf(open)) };
}

/** Returns what a panel needs in order to change the open analysis. */
export function controlsOf(store: Store, { loaded }: Open) {
  const choose = (change: (choices: Choices) => Choices): void => void store.choose(change, loaded);
  return {
    choose,
    change: (next: (settings: Settings) => Settings): void =>
      store.update((it) => ({ settings: next(it.settings) })),
    arrange: (change: Partial<Layout>): void =>
      store.update((it) => ({ layout: { ...it.layout, ...change } })),
    setPositive: (positive: string | null): void => choose((choices) => ({ ...choices, positive })),
  };
}

export class Store {
  snapshot: Snapshot = { route: { page: "explore" } };
  readonly listeners = new Set<() => void>();
  private opening?: LoadedFiles;
  /** A further choice builds on this plan, even before its evaluation has arrived. */
  private latest?: { loaded: LoadedFiles; plan: Plan };
  private requests = 0;
  private faults: number[] = [];

  constructor(readonly host: Host) {}

  private set(change: Partial<Snapshot>): void {
    const before = this.snapshot;
    this.snapshot = { ...before, ...change };
    const inUse = [this.snapshot.open?.loaded, this.snapshot.draft?.loaded, this.opening];
    for (const loaded of [before.open?.loaded, before.draft?.loaded]) {
      if (!inUse.includes(loaded)) loaded?.worker.end();
    }
    for (const listener of this.listeners) listener();
  }

  show(route: Route): void {
    this.set({ route });
  }

  awaitFiles(awaited?: Stored): void {
    this.set({ awaited });
  }

  update(change: (state: State) => Partial<State>): void {
    const { open } = this.snapshot;
    if (open) this.set({ open: { ...open, state: { ...open.state, ...change(open.state) } } });
  }

  openExample(example: ExampleName, plan?: StoredState): Promise<void> {
    const choices = plan ? storedChoices(plan) : choicesOf(example);
    return this.openFiles(Promise.all([exampleFile(example)]), { ...plan, choices, example });
  }

  async openFiles(arriving: File[] | Promise<File[]>, plan: Plan = { choices: {} }): Promise<void> {
    this.cancel();
    const request = this.requests;
    let loaded: LoadedFiles | undefined;
    try {
      let [files, build] = await Promise.all([arriving, plan.example ? ("small" as const) : bestBuild()]);
      if (request !== this.requests) return;
      const { awaited } = this.snapshot;
      if (!plan.example && awaited) {
        const isMeant = isSame(files.map(({ name }) => name).sort(), awaited.files.toSorted());
        const place = ({ name }: File): number => awaited.files.indexOf(name);
        if (isMeant) [plan, files] = [awaited, files.toSorted((a, b) => place(a) - place(b))];
        this.set({ awaited: undefined });
      }
      loaded = new LoadedFiles(files, build);
      this.opening = loaded;
      const text = `Reading ${files.length === 1 ? files[0]?.name : `${files.length} files`}`;
      this.set({ busy: { text, canCancel: true } });
      await loaded.load(plan.sheets, (share) => this.set({ busy: { text, share, canCancel: true } }));
      await this.evaluate(loaded, plan);
    } catch (thrown) {
      loaded?.worker.end();
      if (thrown !== CANCELLED && request === this.requests) this.report(thrown);
    } finally {
      if (this.opening === loaded) this.opening = undefined;
    }
  }

  async openSaved(saved: Promise<Saved>): Promise<void> {
    await saved.then(
      ({ files, state }) => (state ? this.openFiles(files, state) : this.openExample("biopsies")),
      (thrown) => this.report(thrown),
    );
  }

  async openInExplorer(what: File[] | ExampleName, positive?: string): Promise<void> {
    const { route } = this.snapshot;
    // Only the name is checked at first, because a look into every file would delay its reading by a frame.
    const page =
      typeof what !== "string" && what.length === 1 && /\.html?$/i.test(what[0]?.name ?? "") && what[0];
    if (typeof what === "string") await this.openExample(what);
    else if (page && (await isSavedFile(page))) await this.openSaved(page.text().then(unpackSaved));
    else await this.openOrComplete(what, positive);
    // Going first would leave the earlier analysis in the history, between the lesson and this one.
    if (route.page !== "explore" && this.snapshot.route === route) this.host.go({ page: "explore" });
  }

  /** Files may come one at a time. Those that lack labels or scores are joined with the last that also did. */
  private async openOrComplete(files: File[], positive?: string): Promise<void> {
    const incomplete = (): File[] | undefined =>
      this.snapshot.error?.remedy?.choose === "another_file" ? this.snapshot.draft?.loaded.files : undefined;
    const earlier = incomplete()?.filter(({ name }) => files.every((file) => file.name !== name)) ?? [];
    await this.openFiles(files, { choices: { positive } });
    if (earlier.length > 0 && incomplete() === files) await this.openFiles([...earlier, ...files]);
  }

  /** A drop would otherwise throw away the user's own analysis without asking. */
  drop(files: File[]): void {
    const { open, route, draft } = this.snapshot;
    if (route.page === "explore" && open?.state.example === null && !draft) this.set({ dropped: files });
    else this.openInExplorer(files);
  }

  async addFiles(files: File[]): Promise<void> {
    const { open } = this.snapshot;
    if (open) await this.openFiles([...open.loaded.files, ...files], { ...continuing(open), example: null });
  }

  /** Another sheet has other columns, so the choices are reset. */
  pickSheet(loaded: LoadedFiles, file: string, sheet: string): Promise<void> {
    const sheets = Object.fromEntries(
      loaded.workbooks.map((book) => [book.file, book.file === file ? sheet : book.sheet]),
    );
    return this.openFiles(loaded.files, { sheets, choices: {} });
  }

  /** Reads the open files, or those of the draft, in another way. */
  async choose(change: (choices: Choices) => Choices, loaded: LoadedFiles): Promise<void> {
    const { draft, open } = this.snapshot;
    const continued = open && continuing(open);
    const plan = [this.latest, draft].find((it) => it?.loaded === loaded)?.plan ?? continued;
    if (!plan) return;
    const latest = { loaded, plan: { ...plan, choices: change(plan.choices) } };
    this.latest = latest;
    try {
      await this.evaluate(loaded, latest.plan);
    } catch (thrown) {
      if (thrown === CANCELLED) return;
      if (loaded === open?.loaded) this.recover(thrown);
      else this.report(thrown);
    } finally {
      if (this.latest === latest) this.latest = undefined;
    }
  }

  private async evaluate(loaded: LoadedFiles, plan: Plan): Promise<void> {
    this.set({ busy: { text: "Sorting the scores", canCancel: loaded !== this.snapshot.open?.loaded } });
    const [previewed, evaluated] = [loaded.query()("previews", plan.choices), loaded.evaluate(plan.choices)];
    evaluated.catch(() => {});
    const previews = await previewed;
    try {
      const evaluation = await evaluated;
      loaded.worker.onDeath = (error) => this.recover(error);
      const [state, isWhole] = this.stateFor(evaluation, plan);
      const open = { ...evaluation, loaded, previews, state };
      this.set({ open, busy: undefined, error: isWhole ? undefined : BROKEN_LINK, draft: undefined });
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      this.set({ busy: undefined, error: thrown, draft: { loaded, previews, plan } });
    }
  }

  /** Also returns whether the plan's stored settings, if it has any, could be used. */
  private stateFor({ query, summary }: Evaluation, plan: Plan): [State, boolean] {
    const { example = null, sheets = {}, choices, view } = plan;
    const before = plan.continues ? this.snapshot.open : undefined;
    const fresh = example ? withPresets(query("starting_settings"), example) : query("starting_settings");
    const keys = summary.models.map(({ key }) => key);
    const stored = fromStoredSettings(alignedSettings(plan, keys, fresh), fresh, query);
    const usual = before ? carriedOver(fresh, summary, before.state.settings, before.summary) : fresh;
    const isConfirmed = Boolean(example || view || !summary.doubt);
    const layout = { ...STARTING_LAYOUT, isConfirmed, ...before?.state.layout, ...plan.layout };
    const settings = query("linked_thresholds", stored ?? usual);
    return [{ example, sheets, choices, settings, layout }, !view || stored !== undefined];
  }

  /** Stops opening any files, and clears the error. */
  cancel(): void {
    this.requests++;
    if (this.opening !== this.snapshot.open?.loaded) this.opening?.worker.end();
    this.set({ busy: undefined, error: undefined, draft: undefined, dropped: undefined });
  }

  report(thrown: unknown): void {
    const advice = "Try again. If the file is very large, close other tabs first.";
    const error = isInputError(thrown)
      ? thrown
      : inputError("", `Something went wrong: ${messageOf(thrown)}.`, advice);
    this.set({ busy: undefined, error, draft: undefined });
  }

  /** Opens the same files again after a panic. It tries twice, and the second try resets the settings. */
  async recover(thrown: unknown): Promise<void> {
    const { open } = this.snapshot;
    if (!open) return;
    this.faults = [...this.faults.filter((time) => Date.now() - time < RELAPSE_MS), Date.now()];
    const { example, sheets, choices } = open.state;
    const attempt = [
      { plan: toStoredState(open.state), advice: "The analysis has been opened again, as you left it." },
      {
        plan: { example, sheets, choices },
        advice: "The analysis has been opened again, with its first settings.",
      },
    ][this.faults.length - 1];
    this.set({ open: undefined });
    if (attempt) await this.openFiles(open.loaded.files, attempt.plan);
    const advice = (this.snapshot.open && attempt?.advice) || "Open the files again, or reload the page.";
    this.set({
      error: inputError("", `ROC Explorer hit a fault of its own: ${messageOf(thrown)}.`, advice),
    });
  }
}
