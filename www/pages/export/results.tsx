import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answer, Run } from "../../core/core.ts";
import { chunksOf, sourceOf } from "../../io/source.ts";
import { download } from "../../io/writers/download.ts";
import { argumentsFor, commandLine, type Fingerprint, jsonWithRecord } from "../../io/writers/record.ts";
import { tablePieces } from "../../io/writers/tables.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import type { Evaluation } from "../../session/files.ts";
import type { Open } from "../../session/store.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Tick } from "../../widgets/controls.tsx";
import { useAsync } from "../../widgets/use-async.ts";

const pause = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve));

async function fingerprint(file: File): Promise<Fingerprint> {
  const hash = sha256.create();
  for await (const chunk of chunksOf(sourceOf(file))) {
    hash.update(chunk);
    await pause();
  }
  return { name: file.name, bytes: file.size, sha256: bytesToHex(hash.digest()) };
}

async function saveTable(name: string, pieces: Iterable<string>, { signal }: Watch): Promise<void> {
  const parts: BlobPart[] = [];
  for (const piece of pieces) {
    if (signal.aborted) return;
    parts.push(new Blob([piece]));
    await pause();
  }
  download(name, parts);
}

export function Results({ open, full }: { open: Open; full: Required<Evaluation> }): JSX.Element {
  const { summary, loaded } = open;
  const { resampled } = open.rows;
  const { choices, sheets, settings } = open.state;
  const [isFixed, setIsFixed] = useState(false);
  const runWith = (added: Answer[]): Promise<Run> => {
    const state = { choices, settings, sheets: Object.entries(sheets).map((sheet) => sheet.join(":")) };
    const answers = [...resampled.values(), ...added];
    return full.rows.query("run_page", { ...state, answers, is_prespecified: isFixed });
  };
  const run = useAsync(() => runWith([]), [settings, isFixed, resampled.size]).value;
  const names = loaded.files.map(({ name }) => name);
  // The command resamples for every model and pair, so the page must do the rest to give the same report.
  const saveJson = async (watch: Watch): Promise<void> => {
    const whole = await runWith(await answerAll(full.rows, run?.missing ?? [], watch));
    const files = await Promise.all(loaded.files.map(fingerprint));
    download("report.json", [jsonWithRecord(whole, files, argumentsFor(names, whole.flags))]);
  };
  const [isReady, paragraph] = [run !== undefined, run?.report.paragraph ?? "Writing…"];
  const tables = full.query("tables", settings).map(([name, title], table) => {
    const save = (watch: Watch) => saveTable(name, tablePieces(full.query, settings, table), watch);
    return title && <Action key={name} text={`${title}, CSV`} run={save} />;
  });
  return (
    <section class="flow">
      <h3>Methods and Results</h3>
      <textarea aria-label="Methods and Results" readOnly rows={8} aria-busy={!isReady} value={paragraph} />
      <p class="options">
        <Action text="Copy the text" done="Copied" isReady={isReady} run={() => copyText(paragraph)} />
        {summary.has_positive && (run?.settings ?? settings).link !== "goal" && (
          <Tick checked={isFixed} onChange={setIsFixed}>
            The threshold was fixed beforehand
          </Tick>
        )}
      </p>
      {run?.omits_validation && (
        <p class="quiet">
          "Will it hold?" is left out, since a threshold is not the goal's. To have it, move the slider there.
        </p>
      )}
      <h3>Tables and record</h3>
      <p class="options">
        {tables}
        <Action text="Report, JSON" isReady={isReady} run={saveJson} />
      </p>
      <p class="quiet">
        The report holds each file's SHA-256, the settings and the seed. This repeats it:{" "}
        <code data-value="command">{run && commandLine(argumentsFor(names, run.flags))}</code>
      </p>
    </section>
  );
}
