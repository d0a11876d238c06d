import { createHash } from "node:crypto";
import { instantiate, type Language, queryOf } from "../www/core/core.ts";
import { importReader } from "../www/io/formats.ts";
import { loadSources } from "../www/io/load.ts";
import type { Source } from "../www/io/source.ts";
import { type Fingerprint, jsonWithRecord } from "../www/io/writers/record.ts";
import { badCall, splitArguments } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { checkStandardOutput } from "./outputs.ts";
import { fullModule } from "./site.ts";
import { prepareFolders } from "./write.ts";

/** Hashes a file as it is read, since a pipe can be read only once. */
function hashed(file: Source): Source & { fingerprint(): Fingerprint } {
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
  return { ...file, stream, fingerprint: () => ({ name: file.name, bytes, sha256: hash.digest("hex") }) };
}

function sheetOf(file: string, files: Source[], sheets: string[]): string | undefined {
  const own = sheets.findLast((sheet) => sheet.startsWith(`${file}:`));
  const shared = sheets.findLast((sheet) => !files.some(({ name }) => sheet.startsWith(`${name}:`)));
  return own?.slice(file.length + 1) ?? shared;
}

export async function printReport(args: string[]): Promise<void> {
  const { files: paths, flags } = splitArguments(args.slice(1));
  const values = (name: string): string[] => flags.filter((it) => it[0] === name).map((it) => it[1] ?? "");
  const core = await instantiate(fullModule());
  // A mistyped option is refused before a large file is read.
  queryOf(new core.Session())("check_options", flags);
  if (paths.length === 0) throw badCall("Name at least one file to report on.");
  const named = namedFiles(paths);
  checkStandardOutput(paths);
  const writeFolders = prepareFolders(values, paths);
  const files = named.map((file) => hashed({ ...file, sheet: sheetOf(file.name, named, values("sheet")) }));
  const loader = new core.Loader();
  await loadSources(loader, files, { fetchReader: importReader });
  const query = queryOf(loader.finish());
  const run = query("run", flags);
  writeFolders(query, run);
  for (const { code, message } of JSON.parse(run.report.json).warnings)
    console.error(`warning (${code}): ${message}`);
  const fingerprints = files.map(({ fingerprint }) => fingerprint());
  const [markup, language] = [values("estimates").at(-1), values("script").at(-1) as Language | undefined];
  if (language)
    console.log(
      query(
        "script",
        run.settings,
        language,
        named.map((file) => [file.name, file.path]),
      ),
    );
  else if (markup) console.log(run.estimates[markup as "html" | "markdown" | "latex"]);
  else if (values("json").length > 0) console.log(jsonWithRecord(run, fingerprints, args));
  else console.log(values("paragraph").length > 0 ? run.report.paragraph : run.report.text);
}
