// Every worker runs this script. It holds the rows of some files, helps to read them, trains learners, or runs replicates and is then ended.
import {
  type Answer,
  type Boundaries,
  type Checks,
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
import type { Piece } from "../core/steps.ts";
import { importReader } from "../io/formats.ts";
import { loadSources } from "../io/load.ts";
import { readSegment, SHARED_FROM_BYTES } from "../io/segments.ts";
import {
  chunksOf,
  type Helpers,
  type Segment,
  type SegmentJob,
  sourceOf,
  type Workbook,
} from "../io/source.ts";
import { relayedSource, type Slice } from "./relay.ts";
import { reply, request } from "./requests.ts";
import { type Post, PROGRESS_MS, serveMethods } from "./serve.ts";
import { type Role, warmUp } from "./warm-up.ts";

interface LoadJob {
  files: File[];
  sheets: Map<string, string>;
  readers: Map<string, string>;
  isFromDisk: boolean;
  choices: Choices;
  helpers: number;
}

export interface HelpRequest {
  request: number;
  helper: number;
  file: number;
  job: SegmentJob;
}

declare function importScripts(url: string): void;

let onModule: (module: WebAssembly.Module) => void;
const instance = new Promise<WebAssembly.Module>((resolve) => {
  onModule = resolve;
}).then((module) => instantiate(module));
let session: Session;
let runner: ResampleRunner;
let evaluations = 0;
let isIdle = true;

/** A query about an earlier evaluation would name models that are gone. */
function sessionOf(evaluation = evaluations): Session {
  if (evaluation !== evaluations) throw inputError("", "the file has been read in another way", "");
  return session;
}

const methods = {
  start: (module: WebAssembly.Module): void => onModule(module),
  warmUp: async (role: Role): Promise<void> => warmUp(await instance, role, () => isIdle),

  async load(
    { files, sheets, readers, isFromDisk, choices, helpers }: LoadJob,
    post: Post<number | Slice | HelpRequest>,
  ): Promise<Workbook[]> {
    isIdle = false;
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
    const sources = files.map((own, file) => {
      const sheet = sheets.get(own.name);
      if (import.meta.env.IS_INLINE && isFromDisk) return { ...relayedSource(own, file, post), sheet };
      const read: Helpers["read"] = (helper, job) =>
        request((request) => post({ request, helper, file, job }));
      const isShared = helpers > 0 && own.size >= SHARED_FROM_BYTES;
      return { ...sourceOf(own), sheet, helpers: isShared ? { count: helpers, read } : undefined };
    });
    const workbooks = await loadSources(loader, sources, {
      fetchReader,
      onProgress,
      choices,
      listsRows: true,
    });
    session = loader.finish();
    return workbooks;
  },

  reply,

  async sha256([file, isFromDisk]: [File, boolean], post: Post<Slice>): Promise<string> {
    isIdle = false;
    const hash = new (await instance).Sha256();
    const source = import.meta.env.IS_INLINE && isFromDisk ? relayedSource(file, 0, post) : sourceOf(file);
    for await (const chunk of chunksOf(source)) hash.push(chunk);
    return hash.finish();
  },

  async readSegment([file, job]: [File, SegmentJob]): Promise<Segment> {
    isIdle = false;
    return readSegment(await instance, sourceOf(file), job);
  },

  async train(question: Boundaries): Promise<Answer> {
    session ??= new (await instance).Session();
    return queryOf(session)("train", question);
  },

  evaluate: ([choices, checks]: [Choices, Checks]): [Summary, number] => [
    queryOf(session)("evaluate", choices, checks),
    ++evaluations,
  ],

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
    isIdle = false;
    runner = new (await instance).ResampleRunner(question, job);
  },
  run: ([from, to]: [number, number]): Float64Array => runner.run(from, to),
};

export type WorkerMethods = typeof methods;

serveMethods(methods);
