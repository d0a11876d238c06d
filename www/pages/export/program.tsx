import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Language } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { argumentsFor, jsonWithRecord } from "../../io/writers/record.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import { fingerprintsOf } from "../../session/fingerprints.ts";
import { Action } from "../../widgets/action.tsx";
import { Command, namesOf, TextPreview } from "./preview.tsx";
import { Tables } from "./tables.tsx";
import type { Exported } from "./use-exported.ts";
import { runOf } from "./use-run.ts";

/** The report of many models or classes can have millions of characters. */
const PREVIEWED_CHARACTERS = 5000;

function startOf(json: string): string {
  const text = JSON.stringify(JSON.parse(json), null, 2);
  return text.length > PREVIEWED_CHARACTERS ? `${text.slice(0, PREVIEWED_CHARACTERS)}…` : text;
}

export function ForProgram(exported: Exported): JSX.Element {
  const [{ open, run }, names] = [exported, namesOf(exported)];
  const [{ settings, sheets }, isReady] = [open.state, run !== undefined];
  const saveScript = async (language: Language, name: string): Promise<void> => {
    const paths = names.map((name): [string, string] => [name, name]);
    download(name, [await open.rows.query("script", settings, language, paths, run?.flags ?? []), "\n"]);
  };
  // The command resamples for every model and pair, so the page must do the rest to give the same report.
  const saveJson = async (watch: Watch): Promise<void> => {
    const added = await answerAll(open.rows, run?.missing ?? [], watch);
    const [whole, files] = await Promise.all([runOf(open, added), fingerprintsOf(open.loaded.files)]);
    download("report.json", [jsonWithRecord(whole, files, argumentsFor(names, whole.flags), sheets)]);
  };
  // A failure is reported when the report is saved.
  useEffect(() => void fingerprintsOf(open.loaded.files).catch(() => {}), [open.loaded]);
  const start = useMemo(() => run && startOf(run.report.json), [run]);
  return (
    <>
      <section class="flow">
        <h3>Report</h3>
        <TextPreview label="The start of the report" class="fixed-width" text={start} />
        <p class="options">
          <Action text="Report, JSON" isReady={isReady} run={saveJson} />
          <small>It adds each file's SHA-256, the settings and the seed.</small>
        </p>
      </section>
      <section class="flow">
        <h3>Tables</h3>
        <p class="options">
          <Tables session={open.session} settings={settings} />
        </p>
        {open.summary.has_positive && (
          <>
            <h3>Scripts that recompute the numbers</h3>
            <p class="options">
              <Action text="R script" isReady={isReady} run={() => saveScript("r", "check.R")} />
              <Action text="Python script" isReady={isReady} run={() => saveScript("python", "check.py")} />
            </p>
          </>
        )}
        <h3>The command that repeats the report</h3>
        <Command {...exported} />
      </section>
    </>
  );
}
