// The open analysis as a paragraph, tables and a JSON report.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Findings, View } from "../core.ts";
import { chunksOf } from "../files/source.ts";
import { argumentsFor, commandLine, type Fingerprint, recordOf } from "../formats/record.ts";
import { BYTE_ORDER_MARK, thresholdLines } from "../formats/tables.ts";
import type { Open } from "../session/workbench.ts";
import { Tick } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { useAnswer } from "../ui/later.ts";
import { Action, copy } from "./action.tsx";

const pause = (): Promise<unknown> => new Promise((resolve) => setTimeout(resolve));

async function fingerprint(file: File): Promise<Fingerprint> {
  const hash = sha256.create();
  for await (const chunk of chunksOf({ name: file.name, size: file.size, stream: () => file.stream() })) {
    hash.update(chunk);
    await pause();
  }
  return { name: file.name, bytes: file.size, sha256: bytesToHex(hash.digest()) };
}

async function saveThresholds({ explorer, state }: Open, signal: AbortSignal): Promise<void> {
  const parts: BlobPart[] = [BYTE_ORDER_MARK];
  for (const lines of thresholdLines(explorer, state.view)) {
    if (signal.aborted) return;
    parts.push(new Blob([lines]));
    await pause();
  }
  download("thresholds.csv", parts);
}

/** A validation is of the goal's thresholds, so it belongs in the report only while the models stand at those. */
function withValidation({ explorer, state: { view } }: Open, known: Findings): [View, Findings] {
  if (!known.validations?.length) return [view, known];
  const onGoal = explorer.settled({ ...view, hold: "goal" });
  const step = (of: View, selected: number): number => explorer.point({ ...of, selected }).step;
  const isThere = view.models.every(({ style }, at) => style === null || step(view, at) === step(onGoal, at));
  return isThere ? [onGoal, known] : [view, { ...known, validations: [] }];
}

export function Results({ open, known }: { open: Open; known: Findings }): JSX.Element {
  const { explorer, summary, rows, dataset, state } = open;
  const [view, findings] = withValidation(open, known);
  const [wasFixed, setWasFixed] = useState(false);
  const { value: reports, isStale } = useAnswer(rows, [view, findings, wasFixed], (rows) =>
    rows.ask("report_view", view, findings, wasFixed),
  );
  // A second file of one name is told apart as the reading does it, so the command cannot take the first twice.
  const names = dataset.files.map(({ name }, at, all) => {
    const copy = all.slice(0, at + 1).filter((other) => other.name === name).length;
    return copy > 1 ? `${name} (${copy})` : name;
  });
  const args = argumentsFor(names, { ...state, view, summary, usual: explorer.starting_view(), findings });
  const saveJson = async (): Promise<void> => {
    const record = recordOf(await Promise.all(dataset.files.map(fingerprint)), args, state.choices, view);
    download("report.json", [JSON.stringify({ ...reports?.json, record }, null, 2)]);
  };
  const isReady = reports !== undefined && !isStale;
  const lines = summary.models.reduce(
    (sum, { steps }, at) => sum + (view.models[at]?.style === null ? 0 : steps + 1),
    0,
  );
  return (
    <section class="flow">
      <h3>Methods and Results</h3>
      <textarea
        aria-label="Methods and Results"
        readOnly
        rows={8}
        aria-busy={!isReady}
        value={reports?.paragraph ?? "Writing…"}
      />
      <p class="options">
        <Action
          text="Copy the text"
          done="Copied"
          isReady={isReady}
          run={() => copy(reports?.paragraph ?? "")}
        />
        {summary.has_positive && view.hold !== "goal" && (
          <Tick checked={wasFixed} onChange={setWasFixed}>
            The threshold was fixed beforehand
          </Tick>
        )}
      </p>
      {findings.validations?.length !== known.validations?.length && (
        <p class="quiet">
          "Will it hold?" is left out, since a threshold is not the goal's. To have it, move the slider there.
        </p>
      )}
      <h3>Tables and record</h3>
      <p class="options">
        {summary.has_positive && (
          <Action
            text="Metrics, CSV"
            run={() => download("metrics.csv", [BYTE_ORDER_MARK, explorer.metrics_csv(view)])}
          />
        )}
        {summary.has_positive && (
          <Action
            text={`All ${lines.toLocaleString("en")} thresholds, CSV`}
            run={(signal) => saveThresholds(open, signal)}
          />
        )}
        {summary.class_reports.length > 0 && (
          <Action
            text="Classes, CSV"
            run={() => download("classes.csv", [BYTE_ORDER_MARK, explorer.classes_csv()])}
          />
        )}
        <Action text="Report, JSON" isReady={isReady} run={saveJson} />
      </p>
      <p class="quiet">
        The report holds each file's SHA-256, the settings and the seed. This repeats it:{" "}
        <code data-value="command">{commandLine(args)}</code>
      </p>
    </section>
  );
}
