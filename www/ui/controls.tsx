// Small controls that several panels use.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";

/** The commas are drawn by CSS, so a count is copied, and read by a script, as a plain number. */
export function Count({ text, name }: { text: string; name?: string }): JSX.Element {
  return (
    <span class="count" data-value={name}>
      {text.split(",").map((group, at) => (
        <span key={at}>{group}</span>
      ))}
    </span>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange(value: NoInfer<T>): void;
}

/** A menu goes back to its first entry after each pick. */
export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
  isMenu,
}: ChoiceProps<T> & { isMenu?: boolean }): JSX.Element {
  const pick = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void => {
    onChange(select.value as T);
    if (isMenu) select.value = value;
  };
  return (
    <select aria-label={label} value={value} onChange={pick}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Switch<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <span class="switch" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </span>
  );
}

export function Tick(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

interface FieldProps {
  label: string;
  value: string;
  /** Whether the text was taken. */
  onCommit(text: string): boolean;
  /** Shown when it was not. */
  hint: string;
  class?: string;
}

/** Commits on Enter or on leaving it; Escape goes back. */
export function Field({ label, value, onCommit, hint, class: className = "" }: FieldProps): JSX.Element {
  const [edit, setEdit] = useState<{ text: string; over: string; isRefused?: boolean }>();
  const current = edit?.over === value ? edit : undefined;
  const hintId = useId();
  const commit = (): void => {
    if (current) setEdit(onCommit(current.text) ? undefined : { ...current, isRefused: true });
  };
  return (
    <span class={`field ${className}`}>
      <input
        type="text"
        aria-label={label}
        aria-invalid={current?.isRefused}
        aria-describedby={current?.isRefused ? hintId : undefined}
        autocomplete="off"
        spellcheck={false}
        value={current?.text ?? value}
        onInput={(event) => setEdit({ text: event.currentTarget.value, over: value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === "Enter") commit();
          if (key === "Escape") setEdit(undefined);
        }}
      />
      {current?.isRefused && (
        <span id={hintId} class="hint" role="status">
          {hint}
        </span>
      )}
    </span>
  );
}

interface NumberProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  isWhole?: boolean;
  onChange(value: number): void;
}

export function NumberField({
  label,
  value,
  min = -1e9,
  max = 1e9,
  isWhole,
  onChange,
}: NumberProps): JSX.Element {
  const commit = (text: string): boolean => {
    const number = text.trim()
      ? Number(text.replace(",", ".").replace("−", "-").replace("%", ""))
      : Number.NaN;
    const isValid = number >= min && number <= max && (!isWhole || Number.isInteger(number));
    if (isValid) onChange(number);
    return isValid;
  };
  const range = max < 1e9 ? ` from ${min} to ${max}` : min > -1e9 ? ` of ${min} or more` : "";
  return (
    <Field
      class="number"
      label={label}
      value={String(value)}
      onCommit={commit}
      hint={`Type a ${isWhole ? "whole " : ""}number${range}.`}
    />
  );
}

/** Moves the decimal point of a setting, without the error that multiplying would add. */
function shifted(value: number, places: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

export function percentText(share: number): string {
  return String(Number(shifted(share, 2).toPrecision(10)));
}

/** For a share. Its limits are in percent. */
export function PercentField({ value, min = 0, max = 100, label, onChange }: NumberProps): JSX.Element {
  return (
    <span class="percent">
      <NumberField
        label={label}
        value={Number(shifted(value, 2).toPrecision(5))}
        min={min}
        max={max}
        onChange={(it) => onChange(shifted(it, -2))}
      />
      %
    </span>
  );
}

export function FileButton(props: {
  label: string;
  class?: string;
  onFiles(files: File[]): void;
}): JSX.Element {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be picked twice.
    input.value = "";
    if (files.length > 0) props.onFiles(files);
  };
  return (
    <label class={`button file ${props.class ?? ""}`}>
      {props.label}
      <input type="file" multiple onChange={take} />
    </label>
  );
}

/** Texts under headings. It scrolls by itself where it is too large. */
export function DataTable({
  label,
  headings,
  rows,
}: {
  label: string;
  headings: string[];
  rows: string[][];
}): JSX.Element {
  return (
    <Scroller label={label}>
      <table class="data">
        <thead>
          <tr>
            {headings.map((heading, at) => (
              <th key={at} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Scroller({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="wide" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
