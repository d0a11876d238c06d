// The decision rule as a sentence, and what it does.
import type { JSX } from "preact";
import type { Choices } from "../core.ts";
import { withDirection, withSelected } from "../state.ts";
import { Field, Select } from "./controls.tsx";
import type { Live } from "./live.ts";

export type Choose = (change: (choices: Choices) => Choices) => void;

const DIRECTIONS = [
  ["higher", "at least"],
  ["lower", "at most"],
] as const;

export function PositiveSelect({
  live,
  choose,
  label,
}: {
  live: Live;
  choose: Choose;
  label: string;
}): JSX.Element {
  const { summary } = live;
  const isNoun = summary.positive_noun === summary.positive;
  return (
    <Select
      label={label}
      value={summary.positive}
      options={summary.classes.map((name) => [name, isNoun ? name : `${summary.label} = ${name}`])}
      onChange={(positive) => choose((choices) => ({ ...choices, positive }))}
    />
  );
}

/** Without `choose`, the class and the direction are fixed. */
export function Rule({ live, choose }: { live: Live; choose?: Choose }): JSX.Element {
  const { summary, view, point } = live;
  const { key = "", lower = false } = summary.models[view.selected] ?? {};
  return (
    <div class="rule">
      <p class="decision">
        <span>Call it</span>
        {choose ? (
          <PositiveSelect live={live} choose={choose} label="Positive class" />
        ) : (
          <b>{summary.positive_noun}</b>
        )}
        <span>when</span>
        {view.models.length > 1 ? (
          <Select
            label="Model"
            value={String(view.selected)}
            options={view.models.map((model, at) => [String(at), model.name])}
            onChange={(at) => live.change((view) => withSelected(view, Number(at)))}
          />
        ) : (
          <b>{view.models[0]?.name}</b>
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
          onCommit={(typed) => live.move({ typed })}
          hint="Type a number, such as 0.25, or “nobody”."
        />
      </p>
      <p class="outcome" data-longest={point.sentence.replace(/[\d,.]+ of ([\d,.]*\d)/g, "$1 of $1")}>
        <span>{point.sentence}</span>
      </p>
    </div>
  );
}
