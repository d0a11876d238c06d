import type { JSX } from "preact";
import type { Language, Manuscript, Run, Settings } from "../../core/core.ts";
import { fingerprint } from "../../io/fingerprint.ts";
import { download } from "../../io/writers/download.ts";
import { argumentsFor, commandLine, jsonWithRecord } from "../../io/writers/record.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import type { Open } from "../../session/plan.ts";
import { withCalibration } from "../../state/state.ts";
import { withPrespecified } from "../../state/thresholds.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Checkbox } from "../../widgets/controls.tsx";
import { Field } from "../../widgets/fields.tsx";
import type { Task } from "../../widgets/use-async.ts";
import { EstimateTable } from "./estimates.tsx";
import { Tables } from "./tables.tsx";
import { runOf } from "./use-run.ts";

function Prespecified({ open, set }: Pick<Props, "open" | "set">): JSX.Element[] {
  const { settings } = open.state;
  const visible = [...settings.models.entries()].filter(([, { style }]) => style !== null);
  const tick = (at: number, isOn: boolean): void =>
    set(open.query("linked_thresholds", withPrespecified(settings, at, isOn)));
  return visible.map(([at, { name, origin }]) => (
    <Checkbox key={at} checked={origin === "prespecified"} onChange={(isOn) => tick(at, isOn)}>
      The threshold {visible.length > 1 && `of ${name} `}was fixed beforehand
    </Checkbox>
  ));
}

interface Props {
  set(change: Partial<Settings>): void;
  open: Open;
  task: Task<Run | undefined>;
  onChange(change: Partial<Manuscript>): void;
}

export function Results({ open, set, task, onChange }: Props): JSX.Element {
  const [{ summary, loaded }, { settings }, run] = [open, open.state, task.value];
  const hasProbabilities = settings.models.some(
    ({ style }, selected) =>
      style !== null &&
      summary.has_positive &&
      "Ok" in open.query("probabilities", { ...settings, selected }),
  );
  const names = loaded.files.map(({ name }) => name);
  const saveScript = async (language: Language, name: string): Promise<void> => {
    const paths = names.map((name): [string, string] => [name, name]);
    download(name, [await open.rows.query("script", settings, language, paths, run?.flags ?? []), "\n"]);
  };
  const setRequirements = (text: string): undefined => {
    const requirements = text.split(";").flatMap((part) => part.trim() || []);
    set({ requirements });
  };
  // The command resamples for every model and pair, so the page must do the rest to give the same report.
  const saveJson = async (watch: Watch): Promise<void> => {
    const whole = await runOf(open, await answerAll(open.rows, run?.missing ?? [], watch));
    const files = await Promise.all(loaded.files.map(fingerprint));
    download("report.json", [
      jsonWithRecord(whole, files, argumentsFor(names, whole.flags), open.state.sheets),
    ]);
  };
  const [isReady, paragraph] = [run !== undefined, run?.report.paragraph ?? "Writing…"];
  return (
    <section class="flow">
      <h3>Methods and Results</h3>
      <textarea aria-label="Methods and Results" readOnly rows={8} aria-busy={!isReady} value={paragraph} />
      <p class="options">
        <Action text="Copy the text" done="Copied" isReady={isReady} run={() => copyText(paragraph)} />
        <span>
          Rows are{" "}
          <Field
            label="What a row is"
            class="noun"
            value={settings.manuscript.noun ?? "cases"}
            onCommit={(noun) => void onChange({ noun: noun.trim().slice(0, 40) || null })}
          />
        </span>
        <Checkbox
          checked={settings.terms === "clinical"}
          onChange={(isOn) => set({ terms: isOn ? "clinical" : "ml" })}
        >
          Clinical terms
        </Checkbox>
        {summary.has_positive && <Prespecified open={open} set={set} />}
        {hasProbabilities && (
          <Checkbox
            checked={settings.analyses.calibration.is_reported}
            onChange={(isOn) => set(withCalibration(settings, isOn))}
          >
            Include calibration and net benefit
          </Checkbox>
        )}
      </p>
      {summary.has_positive && <EstimateTable estimates={run?.estimates} />}
      <h3>Data, record and scripts</h3>
      <p class="options">
        <Tables session={open.session} settings={settings} />
        <Action text="Report, JSON" isReady={isReady} run={saveJson} />
        {summary.has_positive && (
          <Action text="R script" isReady={isReady} run={() => saveScript("r", "check.R")} />
        )}
        {summary.has_positive && (
          <Action text="Python script" isReady={isReady} run={() => saveScript("python", "check.py")} />
        )}
      </p>
      <p class="options">
        <span>
          Require{" "}
          <Field
            label="Requirements"
            placeholder="auc>=0.8; fpr<=0.1"
            value={settings.requirements.join("; ")}
            onCommit={setRequirements}
          />
        </span>
        <small data-value="requirements">
          {run?.requirements.map(({ text }) => text).join(" ") ||
            "The command below then fails unless they are met."}
        </small>
      </p>
      <p class="quiet">
        The report holds each file's SHA-256, the settings and the seed. This repeats it:{" "}
        <code data-value="command">{run && commandLine(argumentsFor(names, run.flags))}</code>
      </p>
    </section>
  );
}
