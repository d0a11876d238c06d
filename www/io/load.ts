// The worker and the command feed files to the core in the same way.

import { type Choices, isInputError, type Loader } from "../core/core.ts";
import { damagedFile } from "./damage.ts";
import { formatOf, MAGIC_BYTES } from "./formats.ts";
import { readShared, withHead } from "./segments.ts";
import { Sink } from "./sink.ts";
import {
  type Chunks,
  chunksOf,
  type Reader,
  readerKey,
  type Source,
  type Workbook,
  withProgress,
} from "./source.ts";

interface LoadHost {
  /** A reader is fetched only when a file needs it. */
  fetchReader(format: string): unknown;
  /** A large file is read without the columns that these choices do not need. */
  choices?: Choices;
  listsRows?: boolean;
  onProgress?(share: number): void;
}

export async function loadSources(loader: Loader, sources: Source[], host: LoadHost): Promise<Workbook[]> {
  const workbooks: (Workbook | undefined)[] = [];
  const total = sources.reduce((sum, source) => sum + source.size, 0) || 1;
  const needs = {
    choices: host.choices ?? {},
    lists_rows: host.listsRows ?? false,
    may_join: sources.length > 1,
  };
  let done = 0;
  for (const source of sources) {
    const sink = new Sink(loader, source.name, needs, (share) =>
      host.onProgress?.((done + share * source.size) / total),
    );
    workbooks.push(await readSource(source, sink, host));
    loader.end();
    done += source.size;
  }
  return workbooks.filter((workbook) => workbook !== undefined);
}

async function readSource(source: Source, sink: Sink, host: LoadHost): ReturnType<Reader> {
  // The first chunk is put back, because a pipe can be read only once.
  const rest = source.helpers ? withHead(source) : chunksOf(source);
  let first: Uint8Array = new Uint8Array();
  while (first.length < MAGIC_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    first = first.length > 0 ? Uint8Array.from([...first, ...next.value]) : next.value;
    // The next read would take back the buffer of a short chunk.
    if (first.length < MAGIC_BYTES) first = first.slice();
  }
  async function* chunks(): Chunks {
    yield first;
    yield* rest;
  }
  const format = await formatOf(first);
  if (!format) {
    sink.begin({ bytes: source.size || null });
    if (source.helpers) await readShared(source, first, sink, source.helpers);
    else for await (const chunk of withProgress(source, chunks(), sink)) sink.push(chunk);
    return undefined;
  }
  await host.fetchReader(format.name);
  const reader: Reader = Reflect.get(globalThis, readerKey(format.name));
  // A reader that takes slices leaves the stream open.
  const read = reader(source, chunks(), sink, format.isGzipText).finally(() => void rest.return(undefined));
  return read.catch((thrown: unknown) => {
    // Only an error from the reader's own library means that the file is damaged.
    if (sink.failure || isInputError(thrown)) throw sink.failure ?? thrown;
    throw damagedFile(source.name, format.noun, thrown);
  });
}
