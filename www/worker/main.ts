// Every worker runs this script. It holds the rows of some files, trains learners, or runs replicates and is then ended.
import {
  type Answer,
  type Boundaries,
  type Choices,
  inputError,
  instantiate,
  NOT_DOWNLOADED,
  type QueryName,
  type Question,
  queryOf,
  type ResampleRunner,
  type Session,
  type Summary,
} from "../core/core.ts";
import { importReader } from "../io/formats.ts";
import { loadSources } from "../io/load.ts";
import { sourceOf, type Workbook } from "../io/source.ts";
import { relayedSource, type Slice, takeSlice } from "./relay.ts";
import { type Post, serveMethods } from "./serve.ts";
import { warmUpReading } from "./warm-up.ts";

/** A piece is a range of steps in a model's sweep. */
export interface Piece {
  model: number;
  after: number;
  steps: number;
}

interface LoadJob {
  files: File[];
  sheets: Map<string, string>;
  readers: Map<string, string>;
  isFromDisk: boolean;
}

declare function importScripts(url: string): void;

/** Progress is reported at most this often, because each report makes the page render. */
const PROGRESS_MS = 200;

let onModule: (module: WebAssembly.Module) => void;
const instance = new Promise<WebAssembly.Module>((resolve) => {
  onModule = resolve;
}).then(instantiate);
let session: Session;
let runner: ResampleRunner;
let evaluations = 0;

/** A query about an earlier evaluation would name models that are gone. */
function sessionOf(evaluation = evaluations): Session {
  if (evaluation !== evaluations) throw inputError("", "the file has been read in another way", "");
  return session;
}

const methods = {
  start: (module: WebAssembly.Module): void => onModule(module),
  warmUp: async (): Promise<void> => warmUpReading(await instance),

  async load(
    { files, sheets, readers, isFromDisk }: LoadJob,
    post: Post<number | Slice>,
  ): Promise<Workbook[]> {
    const loader = new (await instance).Loader();
    let posted = performance.now();
    const onProgress = (share: number): void => {
      if (performance.now() - posted < PROGRESS_MS) return;
      posted = performance.now();
      post(share);
    };
    // A saved file and the element hold their readers, and the development server serves them as modules.
    const canImport = import.meta.env.IS_INLINE || import.meta.env.DEV;
    const download = async (format: string): Promise<void> => importScripts(readers.get(format) ?? "");
    const fetchReader = (format: string): Promise<unknown> =>
      (canImport ? importReader(format) : download(format)).catch(() => Promise.reject(NOT_DOWNLOADED));
    const sources = files.map((file, at) => ({
      ...(import.meta.env.IS_INLINE && isFromDisk ? relayedSource(file, at, post) : sourceOf(file)),
      sheet: sheets.get(file.name),
    }));
    const workbooks = await loadSources(loader, sources, { fetchReader, onProgress });
    session = loader.finish();
    return workbooks;
  },

  takeSlice,

  async train(question: Boundaries): Promise<Answer> {
    session ??= new (await instance).Session();
    return queryOf(session)("train", question);
  },

  evaluate: (choices: Choices): [Summary, number] => [queryOf(session)("evaluate", choices), ++evaluations],

  query({ evaluation, name, args }: { evaluation?: number; name: QueryName; args: unknown[] }): unknown {
    return Reflect.apply(queryOf(sessionOf(evaluation)), undefined, [name, ...args]);
  },

  /** The buffer is passed back and forth, so that no piece needs new memory. */
  steps(piece: Piece & { evaluation: number; buffer: Uint8Array }, post: Post<Uint8Array>): void {
    if (piece.evaluation !== evaluations) return;
    session.copy_steps(piece.model, piece.after, piece.steps, piece.buffer);
    post(piece.buffer, [piece.buffer.buffer]);
  },

  async takeJob([question, job]: [Question, Uint8Array]): Promise<void> {
    runner = new (await instance).ResampleRunner(question, job);
  },
  run: ([from, to]: [number, number]): Float64Array => runner.run(from, to),
};

export type WorkerMethods = typeof methods;

serveMethods(methods);
