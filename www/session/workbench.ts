// The open analysis, and the work of replacing it. Nothing replaces it but a success.
import {
  type Choices,
  type FilePreview,
  type Findings,
  type InputError,
  inputError,
  isInputError,
  messageOf,
} from "../core.ts";
import type { Route } from "../route.ts";
import { type ExampleName, exampleFile, positiveOf, withPresets } from "../samples/examples.ts";
import { carriedOver, STARTING_LAYOUT, type State } from "../state.ts";
import { BROKEN_LINK, type Stored } from "../stored.ts";
import { type Analysis, buildFor, Dataset } from "./dataset.ts";
import { CANCELLED } from "./remote.ts";

export interface Open extends Analysis {
  dataset: Dataset;
  previews: FilePreview[];
  state: State;
}

/** Files that were loaded, with choices that do not give a reading yet. */
export interface Draft {
  dataset: Dataset;
  previews: FilePreview[];
  plan: Plan;
}

/** What to make of some files. */
interface Plan extends Partial<State> {
  choices: Choices;
  /** Keep what the user has set in the open analysis. */
  continues?: boolean;
  /** The keys of the models that `view` is for, when it was stored. */
  models?: string[];
}

export interface Snapshot {
  route: Route;
  open?: Open;
  busy?: { text: string; share?: number; canCancel: boolean };
  trouble?: InputError;
  /** Settings from a link, for files that have yet to be opened. */
  awaited?: Stored;
  draft?: Draft;
}

/** Faults this close together are taken for the same one coming back. */
const RELAPSE_MS = 5000;

function continuing({ state: { example, sheets, choices } }: Open): Plan {
  return { example, sheets, choices, continues: true };
}

export class Workbench {
  snapshot: Snapshot = { route: { page: "explore" } };
  readonly listeners = new Set<() => void>();
  /** What resampling has found for the open analysis, for its report. */
  findings: Findings = {};
  private opening?: Dataset;
  private requests = 0;
  private faults: number[] = [];

  private set(change: Partial<Snapshot>): void {
    const before = this.snapshot;
    this.snapshot = { ...before, ...change };
    const inUse = [this.snapshot.open?.dataset, this.snapshot.draft?.dataset, this.opening];
    for (const dataset of [before.open?.dataset, before.draft?.dataset]) {
      if (!inUse.includes(dataset)) dataset?.rows.end();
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

  openExample(example: ExampleName, plan?: Partial<State>): Promise<void> {
    return this.openFiles(Promise.all([exampleFile(example)]), {
      choices: { positive: positiveOf(example) },
      ...plan,
      example,
    });
  }

  async openFiles(arriving: File[] | Promise<File[]>, plan: Plan = { choices: {} }): Promise<void> {
    this.cancel();
    const request = this.requests;
    let dataset: Dataset | undefined;
    try {
      let files = await arriving;
      if (request !== this.requests) return;
      const { awaited } = this.snapshot;
      if (!plan.example && awaited) {
        const isMeant =
          JSON.stringify(files.map(({ name }) => name).sort()) === JSON.stringify(awaited.files.toSorted());
        const place = ({ name }: File): number => awaited.files.indexOf(name);
        if (isMeant) [plan, files] = [awaited, files.toSorted((a, b) => place(a) - place(b))];
        this.set({ awaited: undefined });
      }
      dataset = new Dataset(files, buildFor(plan.example));
      this.opening = dataset;
      const text = `Reading ${files.length === 1 ? files[0]?.name : `${files.length} files`}`;
      this.set({ busy: { text, canCancel: true } });
      await dataset.load(plan.sheets, (share) => this.set({ busy: { text, share, canCancel: true } }));
      await this.analyse(dataset, plan);
    } catch (thrown) {
      dataset?.rows.end();
      if (thrown !== CANCELLED && request === this.requests) this.report(thrown);
    } finally {
      if (this.opening === dataset) this.opening = undefined;
    }
  }

  async addFiles(files: File[]): Promise<void> {
    const { open } = this.snapshot;
    if (open) await this.openFiles([...open.dataset.files, ...files], { ...continuing(open), example: null });
  }

  /** Another sheet has other columns, so the choices start afresh. */
  pickSheet(dataset: Dataset, file: string, sheet: string): Promise<void> {
    const sheets = Object.fromEntries(
      dataset.workbooks.map((book) => [book.file, book.file === file ? sheet : book.sheet]),
    );
    return this.openFiles(dataset.files, { sheets, choices: {} });
  }

  /** Reads the open files, or those of the draft, in another way. */
  async choose(change: (choices: Choices) => Choices, dataset: Dataset): Promise<void> {
    const { draft, open } = this.snapshot;
    const continued = open && continuing(open);
    const plan = dataset === draft?.dataset ? draft.plan : continued;
    if (!plan) return;
    try {
      await this.analyse(dataset, { ...plan, choices: change(plan.choices) });
    } catch (thrown) {
      if (thrown === CANCELLED) return;
      if (dataset === open?.dataset) this.recover(thrown);
      else this.report(thrown);
    }
  }

  private async analyse(dataset: Dataset, plan: Plan): Promise<void> {
    this.set({ busy: { text: "Sorting the scores", canCancel: dataset !== this.snapshot.open?.dataset } });
    const [previewed, analysed] = [
      dataset.rows.call("previews", plan.choices),
      dataset.analyse(plan.choices),
    ];
    analysed.catch(() => {});
    const previews = await previewed;
    try {
      const analysis = await analysed;
      dataset.rows.onDeath = (error) => this.recover(error);
      const keys = analysis.summary.models.map(({ key }) => key);
      const isForThese = JSON.stringify(plan.models ?? keys) === JSON.stringify(keys);
      const view = (isForThese && plan.view && analysis.explorer.checked(plan.view)) || undefined;
      const open = { ...analysis, dataset, previews, state: this.stateFor(analysis, { ...plan, view }) };
      this.set({
        open,
        busy: undefined,
        trouble: plan.view && !view ? BROKEN_LINK : undefined,
        draft: undefined,
      });
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      this.set({ busy: undefined, trouble: thrown, draft: { dataset, previews, plan } });
    }
  }

  private stateFor(
    { explorer, summary }: Analysis,
    { example = null, sheets = {}, choices, ...plan }: Plan,
  ): State {
    const before = this.snapshot.open;
    const fresh = example ? withPresets(explorer.starting_view(), example) : explorer.starting_view();
    const view =
      plan.continues && before ? carriedOver(fresh, summary, before.state.view, before.summary) : fresh;
    return {
      example,
      sheets,
      choices,
      view: explorer.settled(plan.view ?? view),
      layout: plan.layout ?? (plan.continues ? before?.state.layout : undefined) ?? STARTING_LAYOUT,
    };
  }

  /** Gives up whatever is being opened or asked. */
  cancel(): void {
    this.requests++;
    if (this.opening !== this.snapshot.open?.dataset) this.opening?.rows.end();
    this.set({ busy: undefined, trouble: undefined, draft: undefined });
  }

  report(thrown: unknown): void {
    const advice = "Try again. If the file is very large, close other tabs first.";
    const trouble = isInputError(thrown)
      ? thrown
      : inputError("", `Something went wrong: ${messageOf(thrown)}.`, advice);
    this.set({ busy: undefined, trouble, draft: undefined });
  }

  /** After a panic or a dead worker, opens the same files afresh: as they were, then plainly, then not at all. */
  async recover(thrown: unknown): Promise<void> {
    const { open } = this.snapshot;
    if (!open) return;
    this.faults = [...this.faults.filter((time) => Date.now() - time < RELAPSE_MS), Date.now()];
    const { example, sheets, choices } = open.state;
    const attempt = [
      { plan: open.state, advice: "The analysis has been opened again, as you left it." },
      {
        plan: { example, sheets, choices },
        advice: "The analysis has been opened again, with its first settings.",
      },
    ][this.faults.length - 1];
    this.set({ open: undefined });
    if (attempt) await this.openFiles(open.dataset.files, attempt.plan);
    const advice = (this.snapshot.open && attempt?.advice) || "Open the files again, or reload the page.";
    this.set({
      trouble: inputError("", `ROC Explorer hit a fault of its own: ${messageOf(thrown)}.`, advice),
    });
  }
}
