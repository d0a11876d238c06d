// These controls pick the columns that describe the cases: for a filter, groups, periods, clusters or costs.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type ColumnPreview, type Filter, OPERATORS } from "../core/core.ts";
import { Button, binding, Select } from "../widgets/controls.tsx";
import { usePanel } from "../widgets/panel-context.tsx";

/** Returns each name once, since a choice applies to every file that has the column. */
export function useColumns(): ColumnPreview[] {
  const all = usePanel().previews?.flatMap(({ columns }) => columns) ?? [];
  return [...new Map(all.toReversed().map((column) => [column.name, column])).values()].reverse();
}

/** Returns the columns that could divide the cases into groups. Words with few values make the plainest ones, and come first. */
export function useLikelyGroups(): ColumnPreview[] {
  const { cluster, split } = usePanel().summary.conditions.design;
  const likely = useColumns().filter(
    ({ name, role, is_date, values }) =>
      role === "unused" && (is_date || values.length > 1) && name !== cluster && name !== split?.column,
  );
  return likely.sort(
    (a, b) => Number(a.is_numeric) - Number(b.is_numeric) || a.values.length - b.values.length,
  );
}

/** Splits `COLUMN:CUT` into the column and the cut. */
export function splitCut(text: string | null | undefined, columns: ColumnPreview[]): [string, string] {
  const at = text?.lastIndexOf(":") ?? -1;
  if (!text || at < 0 || columns.some(({ name }) => name === text)) return [text ?? "", ""];
  return [text.slice(0, at), text.slice(at + 1)];
}

/** A mark of direction in a name would turn the text after it. */
export const shownName = (name: string): string => name.replace(/\p{Bidi_Control}/gu, "");

interface ColumnProps {
  label: string;
  value: string | null | undefined;
  /** This text stands for no column. */
  none: string;
  prefix?: string;
  fits?(column: ColumnPreview): boolean;
  onChange(column: string | null): void;
}

export function ColumnSelect({ label, value, none, prefix = "", fits, onChange }: ColumnProps): JSX.Element {
  const fitting = useColumns().filter((column) => column.role !== "label" && (fits?.(column) ?? true));
  // The columns that are likely to be meant come first.
  const names = fitting.toSorted((a, b) => Number(a.role === "score") - Number(b.role === "score"));
  const all = [...new Set([...names.map(({ name }) => name), ...(value ? [value] : [])])];
  const options = [["", none] as const, ...all.map((name) => [name, prefix + shownName(name)] as const)];
  return (
    <Select label={label} value={value ?? ""} options={options} onChange={(name) => onChange(name || null)} />
  );
}

export const PERIODS = ["day", "week", "month", "quarter", "year"].map(
  (period) => [period, `by ${period}`] as const,
);

export function filterText({ column, operator, value }: Filter): string {
  return `${column} ${OPERATORS.find(([name]) => name === operator)?.[1]} ${value || "empty"}`;
}

type FormProps = { action: string; onSubmit(filter: Filter): void };

/** A filter is applied only when it is complete, since each change reads the rows again. */
export function FilterForm({ action, onSubmit }: FormProps): JSX.Element {
  const [{ previews = [], summary }, listId] = [usePanel(), useId()];
  const fileNames = previews.map(({ name }) => name);
  const files = { name: "file", values: fileNames, role: "unused" };
  const own = useColumns();
  const columns = previews.length > 1 && own.every(({ name }) => name !== "file") ? [files, ...own] : own;
  const likely =
    columns.find(({ name }) => name === summary.conditions.design.split?.column) ??
    columns.find((column) => column.role === "unused" && column.values.length > 1);
  const [typed, setFilter] = useState<Filter>({ column: "", operator: "is", value: "" });
  // The form stays open when other files come, and those may lack the column that was picked.
  const column = columns.find(({ name }) => name === typed.column) ?? likely ?? columns[0];
  const filter = { ...typed, column: column?.name ?? "" };
  const bind = binding(filter, (change) => setFilter({ ...filter, ...change }));
  const values = (column?.values ?? []).map((text) => text.replaceAll("|", "\\|"));
  const submit = (): void => {
    onSubmit({ ...filter, value: filter.value.trim() });
    setFilter({ ...filter, value: "" });
  };
  return (
    <span class="options">
      <Select
        label={`${action}: column`}
        options={columns.map(({ name }) => [name, name])}
        {...bind("column")}
      />
      <Select label={`${action}: test`} options={OPERATORS} {...bind("operator")} />
      <input
        type="text"
        size={14}
        aria-label={`${action}: value`}
        list={listId}
        placeholder={values.slice(0, 2).join("|")}
        value={filter.value}
        onInput={({ currentTarget }) => setFilter({ ...filter, value: currentTarget.value })}
        onKeyDown={({ key }) => key === "Enter" && submit()}
      />
      <datalist id={listId}>
        {values.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      <Button onClick={submit}>{action}</Button>
    </span>
  );
}
