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
  onChange(value: T): void;
}

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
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
  onChange(value: number): void;
}

export function NumberField({ label, value, min = -1e9, max = 1e9, onChange }: NumberProps): JSX.Element {
  const commit = (text: string): boolean => {
    const number = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : Number.NaN;
    const isValid = number >= min && number <= max;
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
      hint={`Type a number${range}.`}
    />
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
