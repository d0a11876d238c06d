import type { JSX } from "preact";
import { withDirection, withSelected } from "../state/state.ts";
import { Select } from "../widgets/controls.tsx";
import { Field } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import "./rule.css";

const DIRECTIONS = [
  ["higher", "at least"],
  ["lower", "at most"],
] as const;

export function PositiveSelect({ label }: { label: string }): JSX.Element {
  const { summary, setPositive } = usePanel();
  const isNoun = summary.positive_noun === summary.positive;
  return (
    <Select
      label={label}
      value={summary.positive}
      options={summary.classes.map((name) => [name, isNoun ? name : `${summary.label} = ${name}`])}
      onChange={setPositive}
    />
  );
}

/** The decision rule is a sentence that can be edited. */
export function Rule(): JSX.Element {
  const { summary, settings, point, choose, change, move } = usePanel();
  const { key = "", lower = false } = summary.models[settings.selected] ?? {};
  return (
    <div class="rule">
      <p class="decision">
        <span>Call it</span>
        {choose ? <PositiveSelect label="Positive class" /> : <b>{summary.positive_noun}</b>}
        <span>when</span>
        {settings.models.length > 1 ? (
          <Select
            label="Model"
            value={String(settings.selected)}
            options={settings.models.map((model, at) => [String(at), model.name])}
            onChange={(at) => change((settings) => withSelected(settings, Number(at)))}
          />
        ) : (
          <b>{settings.models[0]?.name}</b>
        )}
        <span>is</span>
        {choose ? (
          <Select
            label="Direction"
            value={lower ? "lower" : "higher"}
            options={DIRECTIONS}
            onChange={(side) => choose((choices) => withDirection(choices, key, side === "lower"))}
          />
        ) : (
          <span>{DIRECTIONS[Number(lower)]?.[1]}</span>
        )}
        <Field
          class="threshold"
          label="Threshold value"
          value={point.threshold}
          onCommit={(typed) => move({ typed })}
          hint="Type a number, such as 0.25, or “nobody”."
        />
      </p>
      <p class="outcome" data-longest={point.sentence.replace(/[\d,.]+ of ([\d,.]*\d)/g, "$1 of $1")}>
        <span>{point.sentence}</span>
      </p>
    </div>
  );
}
