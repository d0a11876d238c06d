import type { JSX } from "preact";
import { withCalibration } from "../../state/state.ts";
import { withPrespecified } from "../../state/thresholds.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Checkbox } from "../../widgets/controls.tsx";
import { Field } from "../../widgets/fields.tsx";
import { EstimateTable } from "./estimates.tsx";
import { FigurePicker } from "./figure-picker.tsx";
import { TextPreview } from "./preview.tsx";
import type { Exported } from "./use-exported.ts";

function Prespecified({ open, set }: Exported): JSX.Element[] {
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

function Wording(exported: Exported): JSX.Element {
  const { open, set, setManuscript } = exported;
  const [{ summary }, { settings }] = [open, open.state];
  const hasProbabilities = settings.models.some(
    ({ style }, selected) =>
      style !== null &&
      summary.has_positive &&
      "Ok" in open.query("probabilities", { ...settings, selected }),
  );
  return (
    <p class="options settings">
      <span class="sentence">
        Rows are{" "}
        <Field
          label="What a row is"
          value={settings.manuscript.noun ?? "cases"}
          onCommit={(noun) => void setManuscript({ noun: noun.trim().slice(0, 40) || null })}
        />
      </span>
      <Checkbox
        checked={settings.terms === "clinical"}
        onChange={(isOn) => set({ terms: isOn ? "clinical" : "ml" })}
      >
        Clinical terms
      </Checkbox>
      {hasProbabilities && (
        <Checkbox
          checked={settings.analyses.calibration.is_reported}
          onChange={(isOn) => set(withCalibration(settings, isOn))}
        >
          Include calibration and net benefit
        </Checkbox>
      )}
      {summary.has_positive && <Prespecified {...exported} />}
    </p>
  );
}

export function ForPaper(exported: Exported): JSX.Element {
  const { open, run } = exported;
  const paragraph = run?.report.paragraph;
  return (
    <>
      <FigurePicker medium="paper" exported={exported} />
      <section class="flow">
        <div class="options spread">
          <h3>Methods and Results</h3>
          <Action
            text="Copy the text"
            done="Copied"
            isReady={run !== undefined}
            run={() => copyText(paragraph ?? "")}
          />
        </div>
        <TextPreview label="Methods and Results" text={paragraph} />
        <Wording {...exported} />
        {open.summary.has_positive && <EstimateTable estimates={run?.estimates} />}
      </section>
    </>
  );
}
