// A snapshot is all that an explorer shows at one moment. Each transition returns a new one, and has no effect.
import type { FilePreview, InputError } from "../core/core.ts";
import type { Fingerprint } from "../io/writers/record.ts";
import type { Route } from "../state/route.ts";
import type { Stored } from "../state/stored.ts";
import type { LoadedFiles } from "./files.ts";
import type { Open, Plan } from "./plan.ts";

/** A note says how stored settings were used. Its button opens the files with other settings. */
export type Note = { text: string; button?: { text: string; run(): void } };

/** These files are loaded, but their plan gives no dataset. They stay loaded so that the user can mend it. */
export type Refusal = { error: InputError; loaded: LoadedFiles; previews: FilePreview[]; plan: Plan };

/** The settings of a link or a report wait for their files. Only a report has the files' fingerprints. */
export type AwaitedFiles = { stored: Stored; fingerprints?: Fingerprint[]; given: File[]; misfit?: string };

type Analysis = { kind: "starting" | "none" } | { kind: "open"; open: Open; note?: Note };

/** While the open analysis is changing, the numbers on the screen belong to its earlier choices. */
export type Work = { kind: "idle" } | { kind: "loading" | "changing"; text: string; share?: number };

/** A notice is separate from the work, because a question stays on the screen while its answer is tried. */
type Notice =
  | { kind: "none" }
  | { kind: "failed"; error: InputError }
  | ({ kind: "refused" } & Refusal)
  | { kind: "dropped"; files: File[] };

export interface Snapshot {
  route: Route;
  /** A page that has failed to load is started again when this number changes. */
  attempts: number;
  analysis: Analysis;
  work: Work;
  notice: Notice;
  awaited?: AwaitedFiles;
}

export const IDLE: Work = { kind: "idle" };
const NONE = { kind: "none" } as const;

export const EMPTY: Snapshot = {
  route: { page: "explore" },
  attempts: 0,
  analysis: NONE,
  work: IDLE,
  notice: NONE,
};

/** The first example opens unseen behind any other page, and must not clear that page's failure. */
function without({ notice, route, analysis }: Snapshot, ...kinds: Notice["kind"][]): Notice {
  const stays = notice.kind === "failed" && route.page !== "explore" && analysis.kind !== "open";
  return kinds.includes(notice.kind) && !stays ? NONE : notice;
}

export function withStarting(snapshot: Snapshot, isStarting: boolean): Snapshot {
  if (snapshot.analysis.kind === "open") return snapshot;
  return { ...snapshot, analysis: { kind: isStarting ? "starting" : "none" } };
}

export function withOpen(snapshot: Snapshot, open: Open | undefined): Snapshot {
  return { ...snapshot, analysis: open ? { ...snapshot.analysis, kind: "open", open } : NONE };
}

export function withNote(snapshot: Snapshot, note: Note | undefined): Snapshot {
  const { analysis } = snapshot;
  return analysis.kind === "open" ? { ...snapshot, analysis: { ...analysis, note } } : snapshot;
}

/** New work makes an earlier failure obsolete. */
export function withWork(snapshot: Snapshot, work: Work): Snapshot {
  return {
    ...snapshot,
    work,
    notice: work.kind === "idle" ? snapshot.notice : without(snapshot, "failed"),
  };
}

export function withAwaited(snapshot: Snapshot, awaited: AwaitedFiles | undefined): Snapshot {
  return { ...snapshot, awaited, notice: awaited ? without(snapshot, "dropped") : snapshot.notice };
}

export function withDropped(snapshot: Snapshot, files: File[]): Snapshot {
  return { ...snapshot, notice: { kind: "dropped", files } };
}

export function evaluated(snapshot: Snapshot, open: Open): Snapshot {
  return { ...withOpen(snapshot, open), work: IDLE, notice: without(snapshot, "failed", "refused") };
}

export function refused(snapshot: Snapshot, refusal: Refusal): Snapshot {
  return { ...snapshot, work: IDLE, notice: { kind: "refused", ...refusal } };
}

export function failed(snapshot: Snapshot, error: InputError): Snapshot {
  return { ...snapshot, work: IDLE, notice: { kind: "failed", error } };
}

export function cancelled(snapshot: Snapshot): Snapshot {
  return { ...withNote(snapshot, undefined), work: IDLE, notice: NONE };
}

export function retried(snapshot: Snapshot): Snapshot {
  return "error" in snapshot.notice
    ? { ...snapshot, notice: NONE, attempts: snapshot.attempts + 1 }
    : snapshot;
}

/** The controls of an open analysis go back to its own roles. So a refused change shows its columns only if
 * their words need an order. */
export function showsRefusedColumns({ notice, analysis }: Snapshot): boolean {
  if (notice.kind !== "refused") return false;
  if (analysis.kind !== "open" || analysis.open.loaded !== notice.loaded) return true;
  const columns = notice.previews.flatMap((file) => file.columns);
  return columns.some(({ words, full_name }) => words && notice.error.question?.columns.includes(full_name));
}
