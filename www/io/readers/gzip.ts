import CRC32 from "crc-32";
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

/** A member's checksum is found only after the next member's header, which is shorter than this. */
const KEPT_BYTES = 1 << 17;

/** Unpacks any number of gzip members in a row. fflate verifies no checksum, so that is done here. */
async function* gunzippedMembers(chunks: Chunks): Chunks {
  const ready: Uint8Array[] = [];
  let [recent, read, checksum] = [new Uint8Array(), 0, 0];
  const gunzip = new Gunzip((data) => {
    checksum = CRC32.buf(data, checksum);
    ready.push(data);
  });
  const endMember = (end: number): void => {
    const stated = new DataView(recent.buffer).getInt32(recent.length - (read - end) - 8, true);
    if (stated !== checksum) throw new Error("its checksum does not match");
    checksum = 0;
  };
  gunzip.onmember = endMember;
  for await (const chunk of chunks) {
    const kept = recent.subarray(-KEPT_BYTES);
    recent = new Uint8Array(kept.length + chunk.length);
    recent.set(kept);
    recent.set(chunk, kept.length);
    read += chunk.length;
    for (const piece of piecesOf(chunk)) {
      gunzip.push(piece);
      yield* ready.splice(0);
    }
  }
  gunzip.push(new Uint8Array(), true);
  endMember(read);
  yield* ready;
}

registerReader("gzip", async (source, chunks, sink) => {
  const readText = async (text: Chunks): Promise<undefined> => {
    sink.begin({});
    for await (const chunk of text) sink.push(chunk);
  };
  if (source.size === 0) return readText(gunzippedMembers(chunks));
  // The built-in decompressor is faster, but in browsers it refuses a file with several members.
  return readText(gunzipped(withProgress(source, chunks, sink))).catch((thrown: unknown) =>
    isInputError(thrown)
      ? Promise.reject(thrown)
      : readText(gunzippedMembers(withProgress(source, chunksOf(source), sink))),
  );
});
