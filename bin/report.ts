import { instantiateNow, type Language, queryOf } from "../www/core/core.ts";
import { importReader } from "../www/io/formats.ts";
import { loadSources } from "../www/io/load.ts";
import { packSaved } from "../www/io/saved.ts";
import { argumentsFor, jsonWithRecord, storedRun } from "../www/io/writers/record.ts";
import { changeOfModels, earlierModels, withEarlierColumns } from "../www/state/stored.ts";
import { badCall, splitArguments } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { recorded } from "./fingerprints.ts";
import { checkFile, checkStandardOutput, writeFile } from "./outputs.ts";
import { showProgress } from "./progress.ts";
import { areOutputs, withOrigins, withRecord } from "./records.ts";
import { replicate } from "./replicates.ts";
import { fullModule, onePage } from "./site.ts";
import { drawingOf, prepareFolders } from "./write.ts";

export async function printReport(args: string[]): Promise<void> {
  const { files: inputs, flags: given } = splitArguments(args.slice(1));
  const { paths, recorded: earlierFlags, known, stored = {} } = withRecord(inputs, given);
  const values = (name: string): string[] =>
    [...earlierFlags, ...given].filter((flag) => flag[0] === name).map((flag) => flag[1] ?? "");
  const core = instantiateNow(fullModule());
  // A mistyped option is refused before a large file is read.
  const ask = queryOf(new core.Session());
  const choices = ask("check_options", earlierFlags, given);
  if (paths.length === 0)
    throw badCall(
      `Name ${known ? `the report's files too: ${known.map(({ name }) => name).join(", ")}` : "at least one file to report on"}.`,
    );
  const named = namedFiles(paths);
  checkStandardOutput(inputs);
  const [writeFolders, html] = [prepareFolders(values, inputs), values("html").at(-1)];
  if (html !== undefined) checkFile(html, inputs);
  const names = named.map(({ name }) => name);
  const askedSheets = ask("sheets_of_files", values("sheet"), names);
  const files = named.map((file, at) => ({ ...file, sheet: askedSheets[at] ?? undefined }));
  const needsRecord = html !== undefined || known !== undefined || values("json").length > 0;
  const watched = needsRecord ? files.map((file) => recorded(file, html !== undefined)) : [];
  const loader = new core.Loader();
  const workbooks = await loadSources(loader, needsRecord ? watched : files, {
    fetchReader: importReader,
    choices: withEarlierColumns(choices, stored),
    onProgress: (share) => showProgress(`Reading: ${Math.floor(100 * share)}%`),
  });
  const records = await Promise.all(watched.map(({ record }) => record()));
  const sheets = Object.fromEntries(workbooks.map(({ file, sheet }) => [file, sheet]));
  ask("check_sheets", values("sheet"), names, Object.keys(sheets));
  const session = loader.finish();
  session.watch((done, all) => showProgress(`Analysis ${done + 1} of ${all}`));
  session.share_replicates((question, job) => replicate(core, question, job));
  showProgress("Sorting the scores");
  const query = queryOf(session);
  const earlier = earlierModels(stored);
  const restored = earlier.length > 0 ? query("restoring", choices, earlier).roles : undefined;
  for (const { role, column } of restored?.slice(choices.roles?.length) ?? [])
    earlierFlags.push(["role", `${role}=${column}`]);
  const fingerprints = records.map(({ fingerprint }) => fingerprint);
  const changed = fingerprints.filter((file) => known?.every(({ sha256 }) => sha256 !== file.sha256));
  // A report on the same content has been seen, so no check stops it with a question.
  const current = withOrigins(earlierFlags, stored, () =>
    query("evaluate", { ...choices, roles: restored ?? choices.roles }, "skip"),
  );
  const run = query(
    "run",
    current,
    given,
    known && changed.length === 0 ? "skip" : "run",
    values("json").length > 0,
  );
  writeFolders(session, run);
  if (html !== undefined) {
    const state = {
      ...storedRun(run, sheets),
      example: null,
      layout: {},
      files: names,
    };
    const held = records.map(({ fingerprint: { name, bytes }, packed }) => ({ name, size: bytes, packed }));
    writeFile(
      html,
      await packSaved(onePage(), { files: held, state, start: "" }, (file) => file.packed()),
      inputs,
    );
  }
  const { warnings, requirements } = run;
  for (const { code, message } of warnings) console.error(`warning (${code}): ${message}`);
  const models = run.models.map((key, at) => ({ key, name: run.settings.models[at]?.name ?? key }));
  // Any further option may change the models itself.
  const change = areOutputs(given) && changeOfModels(stored, { models, warnings });
  if (change) console.error(`warning (models_changed): ${change}`);
  for (const { name } of changed)
    console.error(`warning (file_changed): The report was made from other content than that of ${name}.`);
  for (const { text } of requirements.filter(({ is_met }) => !is_met)) {
    console.error(text);
    process.exitCode = 1;
  }
  const [markup, language] = [values("estimates").at(-1), values("script").at(-1) as Language | undefined];
  const decision = values("decision").at(-1) as "markdown" | "html" | undefined;
  if (decision && run.decision)
    console.log(
      query("decision_report", run.decision, drawingOf(run), values("figures").at(-1) ?? null)[decision],
    );
  else if (language)
    console.log(
      query(
        "script",
        run.settings,
        language,
        named.map((file) => [file.name, file.path]),
        run.flags,
      ),
    );
  else if (markup) console.log(run.estimates[markup as "html" | "markdown" | "latex"]);
  else if (values("json").length > 0)
    console.log(jsonWithRecord(run, fingerprints, known ? argumentsFor(paths, run.flags) : args, sheets));
  else console.log(values("paragraph").length > 0 ? run.report.paragraph : run.report.text);
}
