import type { JSX } from "preact";
import { download } from "../../io/writers/download.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Field } from "../../widgets/fields.tsx";
import { Command, TextPreview } from "./preview.tsx";
import type { Exported } from "./use-exported.ts";

export function ForDecision(exported: Exported): JSX.Element {
  const { open, run, set } = exported;
  const [isReady, text] = [run !== undefined, run?.report.text ?? ""];
  const setRequirements = (typed: string): undefined =>
    void set({ requirements: typed.split(";").flatMap((part) => part.trim() || []) });
  return (
    <section class="flow">
      <TextPreview label="Summary" class="fixed-width" text={run?.report.text} />
      <p class="options">
        <Action text="Copy the summary" done="Copied" isReady={isReady} run={() => copyText(text)} />
        <Action text="Save as text" isReady={isReady} run={() => download("summary.txt", [text])} />
        <span>
          Require{" "}
          <Field
            label="Requirements"
            placeholder="auc>=0.8; fpr<=0.1"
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
