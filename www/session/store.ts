// The store holds the snapshot, and runs the workers. Only a successful evaluation replaces the open analysis.
import { explained, type InputError, inputError, isInputError } from "../core/core.ts";
import type { ChangeOfChoices, State } from "../state/state.ts";
import {
  BROKEN_LINK,
  changeOfModels,
  earlierModels,
  storedChoices,
  withEarlierColumns,
} from "../state/stored.ts";
import { LoadedFiles } from "./files.ts";
import type { Host } from "./host.ts";
import { checksFor, continuing, type Open, type Plan, startOf, storedOf } from "./plan.ts";
import { CANCELLED } from "./remote.ts";
import * as to from "./snapshot.ts";

/** Faults within this time of each other count as the same fault. */
const RELAPSE_MS = 5000;

export class Store {
  snapshot = to.EMPTY;
  readonly listeners = new Set<() => void>();
  /** Each lesson or playlist that was opened as a file is here under its name, before the files of its data. */
  readonly lessonFiles = new Map<string, File[]>();
  /** Export saves the lecturer's own lesson that is on the screen. */
  shownLesson?: { files: File[]; hasData: boolean };
  /** The lesson on the screen, which has these files, takes a data file with one of these names. */
  awaitedByLesson?: { names: string[]; files: File[] };
  /** This counts the pieces of work that have ended. After one that failed, the controls go back to the state. */
  endedWork = 0;
  /** The user may add files to those that are open. */
  takesFiles = true;
  private opening?: LoadedFiles;
  /** A further choice builds on this plan, even before its evaluation has arrived. */
  private latest?: { loaded: LoadedFiles; plan: Plan };
  private requests = 0;
  private faults: number[] = [];

  constructor(readonly host: Host) {}

  get open(): Open | undefined {
    return this.snapshot.analysis.kind === "open" ? this.snapshot.analysis.open : undefined;
  }

  get refusal(): to.Refusal | undefined {
    return this.snapshot.notice.kind === "refused" ? this.snapshot.notice : undefined;
  }

  get error(): InputError | undefined {
    return "error" in this.snapshot.notice ? this.snapshot.notice.error : undefined;
  }

  /** Applies a transition, and ends the workers of the files that are no longer used. */
  apply<Args extends unknown[]>(
    transition: (snapshot: to.Snapshot, ...args: Args) => to.Snapshot,
    ...args: Args
  ): void {
    const before = [this.open?.loaded, this.refusal?.loaded];
    const wasBusy = this.snapshot.work.kind !== "idle";
    this.snapshot = transition(this.snapshot, ...args);
    if (wasBusy && this.snapshot.work.kind === "idle") this.endedWork++;
    const inUse = [this.open?.loaded, this.refusal?.loaded, this.opening];
    for (const loaded of before) if (!inUse.includes(loaded)) loaded?.end();
    for (const listener of this.listeners) listener();
  }

  update(change: (state: State) => Partial<State>): void {
    const { open } = this;
    if (open) this.apply(to.withOpen, { ...open, state: { ...open.state, ...change(open.state) } });
  }

  /** Returns a function that tells whether the user has asked for nothing else since this call. */
  watchRequest(): () => boolean {
    const request = this.requests;
    return () => request === this.requests;
  }

  /** Returns false if another request has taken this one's place. */
  async openFiles(arriving: File[] | Promise<File[]>, given: Plan = { choices: {} }): Promise<boolean> {
    const plan = given.view ? { ...given, choices: storedChoices(given) } : given;
    this.cancel();
    const isCurrent = this.watchRequest();
    let loaded: LoadedFiles | undefined;
    try {
      const files = await arriving;
      if (!isCurrent()) return false;
      loaded = new LoadedFiles(files, Boolean(plan.example));
      this.opening = loaded;
      const text = `Reading ${files.length === 1 ? files[0]?.name : `${files.length} files`}`;
      const showProgress = (share?: number): void =>
        this.apply(to.withWork, { kind: "loading", text, share });
      showProgress();
      await loaded.load(withEarlierColumns(plan.choices, plan), plan.sheets, showProgress);
      await this.evaluate(loaded, plan);
    } catch (thrown) {
      loaded?.end();
      if (thrown !== CANCELLED && isCurrent()) this.report(thrown);
    } finally {
      if (this.opening === loaded) this.opening = undefined;
    }
    return isCurrent();
  }

  /** Reads the open files in another way, or mends a plan that was refused. */
  async choose(change: ChangeOfChoices, loaded: LoadedFiles, refused?: Plan): Promise<void> {
    const { open, latest } = this;
    const plan = latest?.loaded === loaded ? latest.plan : (refused ?? (open && continuing(open)));
    const isChange = plan?.isChange || loaded === open?.loaded;
    if (!plan) return;
    const choices = typeof change === "function" ? change(plan.choices) : { ...plan.choices, ...change };
    await this.reread(loaded, { ...plan, choices, isChange });
  }

  async reread(loaded: LoadedFiles, plan: Plan): Promise<void> {
    const [isOpen, latest] = [loaded === this.open?.loaded, { loaded, plan }];
    this.latest = latest;
    try {
      const previews = (isOpen ? this.open : this.refusal)?.previews ?? [];
      const hasUnread = previews.some(({ columns }) => columns.some(({ is_unread }) => is_unread));
      if (hasUnread && (await loaded.query()("names_unread", plan.choices)))
        await this.openFiles(loaded.files, plan);
      else await this.evaluate(loaded, plan);
    } catch (thrown) {
      if (thrown === CANCELLED) return;
      if (isOpen) this.recover(thrown);
      else this.report(thrown);
    } finally {
      if (this.latest === latest) this.latest = undefined;
    }
  }

  private async evaluate(loaded: LoadedFiles, given: Plan): Promise<void> {
    const kind = loaded === this.open?.loaded ? "changing" : "loading";
    this.apply(to.withWork, { kind, text: "Sorting the scores" });
    const [plan, earlier] = [{ ...given }, earlierModels(given)];
    if (earlier.length > 0) plan.choices = await loaded.query()("restoring", given.choices, earlier);
    const evaluating = loaded.evaluate(plan.choices, checksFor(plan));
    evaluating.catch(() => {});
    // The worker answers in order, so the previews are those of this evaluation.
    const previews = await loaded.query()("previews");
    try {
      const read = { ...(await evaluating), loaded, previews };
      loaded.worker.onDeath = (error) => this.recover(error);
      const { fits, ...start } = startOf(read, plan, this.open);
      const text = fits && changeOfModels(plan, read.summary);
      this.apply(to.evaluated, { ...read, ...start });
      if (text) this.apply(to.withNote, { text });
      if (!fits) this.report(BROKEN_LINK);
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.apply(to.refused, { error, loaded, previews, plan });
    }
  }

  /** A worker cannot be interrupted, so a change is stopped by reading the files again as they were. */
  stop(): void {
    const { open } = this;
    if (this.snapshot.work.kind === "changing") open?.loaded.end();
    if (open?.loaded.hasEnded) this.openFiles(open.loaded.files, storedOf(open));
    else this.cancel();
  }

  /** Stops opening any files, and clears the notice. */
  cancel(): void {
    this.requests++;
    if (this.opening !== this.open?.loaded) this.opening?.end();
    this.apply(to.cancelled);
  }

  /** Ends the workers, and forgets the analysis. */
  close(): void {
    this.cancel();
    this.apply(to.withOpen, undefined);
  }

  report(thrown: unknown): void {
    this.apply(to.failed, explained(thrown));
  }

  /** Opens the same files again after a panic. It tries twice, and the second try resets the settings. */
  async recover(thrown: unknown): Promise<void> {
    const { open } = this;
    if (!open) return;
    this.faults = [...this.faults.filter((time) => Date.now() - time < RELAPSE_MS), Date.now()];
    const { example, sheets, choices } = open.state;
    const attempt = [
      { plan: storedOf(open), how: "as you left it" },
      { plan: { example, sheets, choices }, how: "with its first settings" },
    ][this.faults.length - 1];
    this.apply(to.withOpen, undefined);
    if (attempt) await this.openFiles(open.loaded.files, attempt.plan);
    const success = this.open && attempt && `The analysis has been opened again, ${attempt.how}.`;
    const advice = success ?? "Open the files again, or reload the page.";
    console.warn(thrown);
    this.report(inputError("", "ROC Explorer hit a fault of its own.", advice));
  }
}
