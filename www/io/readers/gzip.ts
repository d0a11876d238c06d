import { Gunzip } from "fflate";
import { isInputError } from "../../core/core.ts";
import { type Chunks, chunksOf, piecesOf, registerReader, withProgress } from "../source.ts";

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

/** Unpacks several gzip members in a row. It throws `error` if there proves to be only one. */
async function* gunzippedMembers(chunks: Chunks, error: unknown): Chunks {
  const ready: Uint8Array[] = [];
  const gunzip = new Gunzip((data) => ready.push(data));
  let members = 1;
  gunzip.onmember = () => members++;
  for await (const chunk of chunks) {
    for (const piece of piecesOf(chunk)) {
      gunzip.push(piece);
      yield* ready.splice(0);
    }
  }
  if (members === 1) throw error;
  gunzip.push(new Uint8Array(), true);
  yield* ready;
}

registerReader("gzip", async (source, chunks, sink) => {
  const readText = async (text: Chunks): Promise<undefined> => {
    sink.begin({});
    for await (const chunk of text) sink.push(chunk);
  };
  // Browsers verify the checksum of a gzip file, but refuse one with several members.
  return readText(gunzipped(withProgress(source, chunks, sink))).catch((thrown: unknown) =>
    isInputError(thrown) ? Promise.reject(thrown) : readText(gunzippedMembers(chunksOf(source), thrown)),
  );
});
