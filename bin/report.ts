import { createHash } from "node:crypto";
import { instantiate, type Language, queryOf } from "../www/core/core.ts";
import { importReader } from "../www/io/formats.ts";
import { loadSources } from "../www/io/load.ts";
import { packSaved } from "../www/io/saved.ts";
import type { Source } from "../www/io/source.ts";
import { argumentsFor, type Fingerprint, jsonWithRecord, storedRun } from "../www/io/writers/record.ts";
import { badCall, splitArguments } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { checkFile, checkStandardOutput, writeFile } from "./outputs.ts";
import { withRecord } from "./records.ts";
import { fullModule, onePage } from "./site.ts";
import { prepareFolders } from "./write.ts";

/** Hashes a file as it is read, and keeps it if asked, since a pipe can be read only once. */
function hashed(file: Source, keeps: boolean): Source & { fingerprint(): Fingerprint; content(): File } {
  const start = () => ({ hash: createHash("sha256"), bytes: 0, chunks: [] as BlobPart[] });
  let last = start();
  const stream = (): ReadableStream<Uint8Array> => {
    const own = start();
    last = own;
    const transform = (chunk: Uint8Array, next: TransformStreamDefaultController): void => {
      own.hash.update(chunk);
      own.bytes += chunk.length;
      if (keeps) own.chunks.push(new Uint8Array(chunk));
      next.enqueue(chunk);
    };
    return file.stream().pipeThrough(new TransformStream({ transform }));
  };
  const fingerprint = () => ({ name: file.name, bytes: last.bytes, sha256: last.hash.digest("hex") });
  return { ...file, stream, fingerprint, content: () => new File(last.chunks, file.name) };
}

function sheetOf(file: string, files: Source[], sheets: string[]): string | undefined {
  const own = sheets.findLast((sheet) => sheet.startsWith(`${file}:`));
  const shared = sheets.findLast((sheet) => !files.some(({ name }) => sheet.startsWith(`${name}:`)));
  return own?.slice(file.length + 1) ?? shared;
}

export async function printReport(args: string[]): Promise<void> {
  const { files: inputs, flags: given } = splitArguments(args.slice(1));
  const { paths, flags, known } = withRecord(inputs, given);
  const values = (name: string): string[] => flags.filter((it) => it[0] === name).map((it) => it[1] ?? "");
  const core = await instantiate(fullModule());
  // A mistyped option is refused before a large file is read.
  queryOf(new core.Session())("check_options", flags);
  if (paths.length === 0)
    throw badCall(
      `Name ${known ? `the report's files too: ${known.map(({ name }) => name).join(", ")}` : "at least one file to report on"}.`,
    );
  const named = namedFiles(paths);
  checkStandardOutput(inputs);
  const [writeFolders, html] = [prepareFolders(values, inputs), values("html").at(-1)];
  if (html !== undefined) checkFile(html, inputs);
  const files = named.map((file) =>
    hashed({ ...file, sheet: sheetOf(file.name, named, values("sheet")) }, html !== undefined),
  );
  const loader = new core.Loader();
  const workbooks = await loadSources(loader, files, { fetchReader: importReader });
  const sheets = Object.fromEntries(workbooks.map(({ file, sheet }) => [file, sheet]));
  const query = queryOf(loader.finish());
  const run = query("run", flags);
  writeFolders(query, run);
  if (html !== undefined) {
    const state = {
      ...storedRun(run, sheets),
      example: null,
      layout: {},
      files: files.map(({ name }) => name),
    };
    writeFile(
      html,
      await packSaved(onePage(), { files: files.map(({ content }) => content()), state }, ""),
      inputs,
    );
  }
  const { warnings, requirements = [] } = JSON.parse(run.report.json);
  for (const { code, message } of warnings) console.error(`warning (${code}): ${message}`);
  const fingerprints = files.map(({ fingerprint }) => fingerprint());
  for (const { name } of fingerprints.filter((it) => known?.every(({ sha256 }) => sha256 !== it.sha256)))
    console.error(`warning (file_changed): The report was made from other content than that of ${name}.`);
  for (const [at, line] of run.requirements.entries()) {
    if (requirements[at].met) continue;
    console.error(line);
    process.exitCode = 1;
  }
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
  else if (values("json").length > 0)
    console.log(jsonWithRecord(run, fingerprints, known ? argumentsFor(paths, run.flags) : args, sheets));
  else console.log(values("paragraph").length > 0 ? run.report.paragraph : run.report.text);
}
