import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { DecisionReport } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { withOwn } from "../../state/state.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Field } from "../../widgets/fields.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import { Command, TextPreview } from "./preview.tsx";
import type { Exported } from "./use-exported.ts";

/** Two models or more have a decision report. Asking for it names the baseline, so that the command gives the verdict too. */
function useReport({ open: { query, state, rows }, run, set }: Exported): {
  isDue: boolean;
  report?: DecisionReport;
} {
  const { baseline } = query("contest", state.settings);
  const isNamed = baseline === state.settings.analyses.verdict.baseline;
  useEffect(
    () => void (baseline && !isNamed && set(withOwn(state.settings, "verdict", { baseline }))),
    [baseline, isNamed],
  );
  const write = async (): Promise<DecisionReport | undefined> => {
    if (!run?.decision) return undefined;
    const { decision, settings, answers } = run;
    return rows.query(
      "decision_report",
      decision,
      { chart: "roc", index: 0, settings, layers: { intervals: true }, answers },
      null,
    );
  };
  return {
    isDue: baseline !== null && (!isNamed || !run || run.decision !== null),
    report: useAsync(write, [run]).value,
  };
}

export function ForDecision(exported: Exported): JSX.Element {
  const [{ open, run, set }, { isDue, report }] = [exported, useReport(exported)];
  const [text, { html = "", markdown = "" } = {}] = [run?.report.text ?? "", report];
  const setRequirements = (typed: string): undefined =>
    void set({ requirements: typed.split(";").flatMap((part) => part.trim() || []) });
  return (
    <section class="flow">
      {isDue ? (
        <TextPreview label="Decision report" class="tall" text={report?.markdown} />
      ) : (
        <TextPreview label="Summary" class="fixed-width" text={run?.report.text} />
      )}
      <p class="options">
        {isDue && (
          <>
            <Action
              text="Save with pictures (HTML)"
              isReady={html !== ""}
              run={() => download("decision.html", [html])}
            />
            <Action
              text="Copy as Markdown"
              done="Copied"
              isReady={html !== ""}
              run={() => copyText(markdown)}
            />
          </>
        )}
        <Action
          text="Copy the summary"
          done="Copied"
          isReady={run !== undefined}
          run={() => copyText(text)}
        />
        <Action text="Save as text" isReady={run !== undefined} run={() => download("summary.txt", [text])} />
      </p>
      <p class="options">
        <span>
          Require{" "}
          <Field
            label="Requirements"
            placeholder={isDue ? "verdict=better; fpr<=0.1" : "auc>=0.8; fpr<=0.1"}
            value={open.state.settings.requirements.join("; ")}
            onCommit={setRequirements}
          />
        </span>
        <small data-value="requirements">{run?.requirements.map(({ text }) => text).join(" ")}</small>
      </p>
      <p class="quiet">This command computes the same numbers, and fails unless the requirements are met:</p>
      <Command {...exported} />
    </section>
  );
}
