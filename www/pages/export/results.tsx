import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { JSX } from "preact";
import { type Answer, isSame, type Run } from "../../core/core.ts";
import { chunksOf, sourceOf } from "../../io/source.ts";
import { download } from "../../io/writers/download.ts";
import { argumentsFor, commandLine, type Fingerprint, jsonWithRecord } from "../../io/writers/record.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import type { Evaluation } from "../../session/files.ts";
import type { Open } from "../../session/plan.ts";
import { controlsOf, type Store } from "../../session/store.ts";
import { withPrespecified } from "../../state/state.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Tick } from "../../widgets/controls.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import { pause, Tables } from "./tables.tsx";

async function fingerprint(file: File): Promise<Fingerprint> {
  const hash = sha256.create();
  for await (const chunk of chunksOf(sourceOf(file))) {
    hash.update(chunk);
    await pause();
  }
  return { name: file.name, bytes: file.size, sha256: bytesToHex(hash.digest()) };
}

function Prespecified({ store, open }: { store: Store; open: Open }): JSX.Element {
  const [{ models }, { change }] = [open.state.settings, controlsOf(store, open)];
  const visible = [...models.entries()].filter(([, { style }]) => style !== null);
  const tick = (at: number, is: boolean): void =>
    change((it) => open.query("linked_thresholds", withPrespecified(it, at, is)));
  return (
    <>
      {visible.map(([at, { name, is_prespecified = false }]) => (
        <Tick key={at} checked={is_prespecified} onChange={(is) => tick(at, is)}>
          The threshold {visible.length > 1 && `of ${name} `}was fixed beforehand
        </Tick>
      ))}
    </>
  );
}

export function Results({
  store,
  open,
  full,
}: {
  store: Store;
  open: Open;
  full: Required<Evaluation>;
}): JSX.Element {
  const { summary, loaded } = open;
  const { resampled } = open.rows;
  const { choices, sheets, settings } = open.state;
  const runWith = (added: Answer[]): Promise<Run> => {
    const state = { choices, settings, sheets: Object.entries(sheets).map((sheet) => sheet.join(":")) };
    const answers = [...resampled.values(), ...added];
    return full.rows.query("run_page", { ...state, answers });
  };
  const awaited = open.resumed.filter((it) =>
    open.query("questions", settings).some((now) => isSame(now, it)),
  );
  const { value: run, error } = useAsync(
    async (watch) => runWith(await answerAll(open.rows, awaited, watch)),
    [settings],
  );
  if (error) throw error;
  const names = loaded.files.map(({ name }) => name);
  // The command resamples for every model and pair, so the page must do the rest to give the same report.
  const saveJson = async (watch: Watch): Promise<void> => {
    const whole = await runWith(await answerAll(full.rows, run?.missing ?? [], watch));
    const files = await Promise.all(loaded.files.map(fingerprint));
    download("report.json", [jsonWithRecord(whole, files, argumentsFor(names, whole.flags))]);
  };
  const [isReady, paragraph] = [run !== undefined, run?.report.paragraph ?? "Writing…"];
  return (
    <section class="flow">
      <h3>Methods and Results</h3>
      <textarea aria-label="Methods and Results" readOnly rows={8} aria-busy={!isReady} value={paragraph} />
      <p class="options">
        <Action text="Copy the text" done="Copied" isReady={isReady} run={() => copyText(paragraph)} />
        {summary.has_positive && <Prespecified store={store} open={open} />}
      </p>
      <h3>Tables and record</h3>
      <p class="options">
        <Tables query={full.query} settings={settings} />
        <Action text="Report, JSON" isReady={isReady} run={saveJson} />
      </p>
      <p class="quiet">
        The report holds each file's SHA-256, the settings and the seed. This repeats it:{" "}
        <code data-value="command">{run && commandLine(argumentsFor(names, run.flags))}</code>
      </p>
    </section>
  );
}
