// Feeds files to the core, by what they hold and not by their names. It runs in the worker and in the command.
import { type Core, inputError, isInputError, type Loader, messageOf, type Rows } from "../core.ts";
import { type Cell, chunksOf, piecesOf, type RowSink, type Source, type Workbook } from "./source.ts";

export interface Readers {
  workbook: typeof import("./workbook.ts");
  parquet: typeof import("./parquet.ts");
}

interface Host {
  /** Each is fetched only when a file needs it. */
  reader<Kind extends keyof Readers>(kind: Kind): Promise<Readers[Kind]>;
  onProgress(share: number): void;
}

type Chunks = AsyncIterable<Uint8Array>;

const WHOLE_FILE_BYTES = 1e9;

export async function load(
  core: Core,
  sources: Source[],
  host: Host,
): Promise<{ rows: Rows; workbooks: Workbook[] }> {
  const loader = new core.Loader();
  const workbooks: Workbook[] = [];
  const total = sources.reduce((sum, source) => sum + source.size, 0) || 1;
  let done = 0;
  for (const source of sources) {
    const onProgress = (share: number): void => host.onProgress((done + share * source.size) / total);
    const { start, chunks } = await peek(source);
    if (start === "PK\x03\x04" || start === "PAR1") {
      const [bytes, { sink, flush }] = [
        await whole(source, chunks),
        rowSink(loader, source.name, onProgress),
      ];
      if (start === "PAR1") {
        const { readParquet } = await host.reader("parquet");
        await unpack(source, "Parquet file", () => readParquet(source, bytes, sink));
      } else {
        const { readWorkbook } = await host.reader("workbook");
        workbooks.push(await unpack(source, "workbook", async () => readWorkbook(source, bytes, sink)));
      }
      flush();
    } else if (start.startsWith("\x1f\x8b")) {
      await readGzip(loader, source, counted(chunks, source, onProgress), host);
    } else {
      await readText(loader, source, counted(chunks, source, onProgress), source.size);
    }
    loader.end_text();
    done += source.size;
  }
  return { rows: loader.finish(), workbooks };
}

/** The first four bytes, without using up a source that can be read only once. */
async function peek(source: Source): Promise<{ start: string; chunks: Chunks }> {
  const rest = chunksOf(source);
  const { value: first = new Uint8Array() } = await rest.next();
  async function* chunks(): Chunks {
    yield first;
    yield* rest;
  }
  return { start: String.fromCharCode(...first.subarray(0, 4)), chunks: chunks() };
}

async function* counted(chunks: Chunks, source: Source, onProgress: (share: number) => void): Chunks {
  let read = 0;
  for await (const chunk of chunks) {
    yield chunk;
    read += chunk.length;
    onProgress(read / (source.size || read));
  }
}

async function readText(loader: Loader, source: Source, chunks: Chunks, length?: number): Promise<void> {
  loader.begin_text(source.name);
  if (length) loader.expect_text(length);
  for await (const chunk of chunks) loader.push_text(chunk);
}

async function whole(source: Source, chunks: Chunks): Promise<Uint8Array<ArrayBuffer>> {
  if (source.size > WHOLE_FILE_BYTES) {
    const advice = "Export only the label and the scores.";
    throw inputError(
      source.name,
      "This file is larger than 1 GB, which is the limit for its format.",
      advice,
    );
  }
  const parts: BlobPart[] = [];
  for await (const chunk of chunks) parts.push(chunk.slice());
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** What a library throws while it unpacks is a fault of the file. */
async function unpack<T>(source: Source, kind: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (thrown) {
    if (isInputError(thrown)) throw thrown;
    const message = `This ${kind} cannot be read (${messageOf(thrown)
      .replace(/\p{Cc}/gu, " ")
      .slice(0, 100)}).`;
    throw inputError(
      source.name,
      message,
      "It may be damaged or cut short. Export it again, or save it as CSV.",
    );
  }
}

async function* gunzipped(chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async (): Promise<void> => {
    for await (const chunk of chunks) {
      for (const piece of piecesOf(chunk)) await writer.write(piece as BufferSource);
    }
    await writer.close();
  };
  feed().catch((error) => writer.abort(error).catch(() => {}));
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

function readGzip(loader: Loader, source: Source, chunks: Chunks, host: Host): Promise<void> {
  return unpack(source, "gzip file", async () => {
    try {
      await readText(loader, source, gunzipped(chunks));
    } catch (thrown) {
      if (isInputError(thrown)) throw thrown;
      // Browsers check a gzip stream's sum, but refuse several streams joined into one file.
      const { gunzipJoined } = await host.reader("workbook");
      await readText(loader, source, gunzipJoined(chunksOf(source), thrown));
    }
  });
}

function cellText(cell: Cell): string {
  if (typeof cell === "string") return `"${cell.replace(/\p{Cc}/gu, " ").replaceAll('"', '""')}"`;
  const text = String(cell ?? "");
  // A further zero shows that the point in 1.234 is a decimal mark.
  return text.at(-4) === "." && !text.includes("e") ? `${text}0` : text;
}

/** Rows go on as tab-separated text, so that one set of rules finds the header and types the cells. */
function rowSink(
  loader: Loader,
  name: string,
  onProgress: RowSink["onProgress"],
): { sink: RowSink; flush(): void } {
  let text = "";
  const flush = (): void => {
    loader.push_text(new TextEncoder().encode(text));
    text = "";
  };
  const sink: RowSink = {
    expect: (rows, columns, scoreColumns) => loader.expect(name, rows, columns, scoreColumns),
    begin: (format, hasNames) => loader.begin_text(name, format, hasNames),
    row(cells) {
      text += `${cells.map(cellText).join("\t")}\n`;
      if (text.length > 1 << 18) flush();
    },
    onProgress,
  };
  return { sink, flush };
}
