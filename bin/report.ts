import { createHash } from "node:crypto";
import { instantiate } from "../www/core.ts";
import { load } from "../www/files/load.ts";
import { READERS } from "../www/files/readers.ts";
import type { Source } from "../www/files/source.ts";
import { type Fingerprint, recordOf } from "../www/formats/record.ts";
import type { ReportCall } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { wasmModule } from "./site.ts";
import { writeFigures, writeTables } from "./write.ts";

/** Hashes a file as it is read, since a pipe can be read only once. */
function hashed(file: Source): { source: Source; fingerprint(): Fingerprint } {
  let [hash, bytes] = [createHash("sha256"), 0];
  const stream = (): ReadableStream<Uint8Array> => {
    [hash, bytes] = [createHash("sha256"), 0];
    const own = hash;
    const transform = (chunk: Uint8Array, next: TransformStreamDefaultController): void => {
      own.update(chunk);
      if (own === hash) bytes += chunk.length;
      next.enqueue(chunk);
    };
    return file.stream().pipeThrough(new TransformStream({ transform }));
  };
  return {
    source: { ...file, stream },
    fingerprint: () => ({ name: file.name, bytes, sha256: hash.digest("hex") }),
  };
}

function sheetOf(file: string, files: Source[], sheets: string[]): string | undefined {
  const own = sheets.findLast((sheet) => sheet.startsWith(`${file}:`));
  return (
    own?.slice(file.length + 1) ??
    sheets.findLast((sheet) => !files.some(({ name }) => sheet.startsWith(`${name}:`)))
  );
}

export async function report(call: ReportCall): Promise<void> {
  const named = namedFiles(call.files);
  const files = named.map((file) => hashed({ ...file, sheet: sheetOf(file.name, named, call.sheets) }));
  const host = {
    reader: <Kind extends keyof typeof READERS>(kind: Kind) => READERS[kind](),
    onProgress() {},
  };
  const { rows } = await load(
    await instantiate(wasmModule()),
    files.map(({ source }) => source),
    host,
  );
  const summary = rows.analyse(call.choices);
  const { json, view, findings, ...prose } = rows.report(call.options, call.isPrespecified);
  const explorer = rows.into_explorer();
  if (call.figures !== undefined) writeFigures(call.figures, { explorer, summary, view }, findings);
  if (call.tables !== undefined) writeTables(call.tables, { explorer, summary, view });
  for (const { code, message } of json.warnings) console.error(`warning (${code}): ${message}`);
  const record = recordOf(
    files.map(({ fingerprint }) => fingerprint()),
    call.args,
    call.choices,
    view,
  );
  console.log(call.output === "json" ? JSON.stringify({ ...json, record }, null, 2) : prose[call.output]);
}
