// This line shows the study's design as it was read, and each part of it is its own control.
import type { JSX } from "preact";
import { type Filter, isSame, type Split } from "../core/core.ts";
import { withRole } from "../state/state.ts";
import { Checkbox, Select } from "../widgets/controls.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { filterText } from "./covariates.tsx";
import "./design.css";

function SplitSelect({ split: { column, parts, held_out } }: { split: Split }): JSX.Element {
  const { choices, choose } = usePanel();
  const isOwn = (filter: Filter): boolean => filter.column.toLowerCase() === column.toLowerCase();
  const [filters, chosenOn] = [choices?.filters ?? [], choices?.choose_on];
  const current = filters.find(isOwn) ?? held_out;
  const others = parts.filter((part) => !isSame(part, chosenOn));
  const all = current && !others.some((part) => isSame(part, current)) ? [...others, current] : others;
  const whole = chosenOn && isOwn(chosenOn) ? "all the other rows" : `all rows, whatever their ${column}`;
  const pick = (at: string): void => {
    const part = at === "" ? [] : all.slice(Number(at), Number(at) + 1);
    choose?.({ filters: [...filters.filter((filter) => !isOwn(filter)), ...part], all_splits: at === "" });
  };
  return (
    <Select
      label="Rows to report"
      value={current ? String(all.findIndex((part) => isSame(part, current))) : ""}
      options={[...all.map((part, at) => [String(at), `only ${filterText(part)}`] as const), ["", whole]]}
      onChange={pick}
    />
  );
}

export function Design(): JSX.Element | null {
  const [{ summary, choose }, { clusters, folds }] = [usePanel(), useQuery("design")];
  const { split, declined, fold_column } = summary.conditions.design;
  const foldColumn = summary.has_positive && fold_column;
  if (!choose || !(split || clusters || foldColumn)) return null;
  return (
    <p class="options sentence design" data-value="design">
      <b>Design</b>
      {split && <SplitSelect split={split} />}
      {clusters && (
        <Checkbox checked={!declined} onChange={(isOn) => choose({ cluster: null, independent: !isOn })}>
          {clusters}
        </Checkbox>
      )}
      {foldColumn && (
        <Checkbox
          checked={folds !== null}
          onChange={(isOn) => choose((choices) => withRole(choices, foldColumn, isOn ? "fold" : "unused"))}
        >
          {folds ?? "folds"}
        </Checkbox>
      )}
    </p>
  );
}
