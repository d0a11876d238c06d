import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Bounds } from "../core/core.ts";

interface FieldProps {
  label: string;
  value: string;
  /** Returns whether the text was accepted. */
  onCommit(text: string): boolean;
  /** The hint is shown when the text is refused. */
  hint: string;
  class?: string;
}

/** A field commits on Enter or when it loses the focus. Escape undoes the edit. */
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
  bounds: Bounds;
  onChange(value: number): void;
}

/** Reads a number as people type it, and returns nothing if it is out of bounds. */
export function typedNumber(text: string, { min, max, is_whole, is_open }: Bounds): number | undefined {
  const number = Number(text.replace(",", ".").replace("−", "-").replace("%", "").trim() || Number.NaN);
  const isInside = is_open ? number > min && number < max : number >= min && number <= max;
  return isInside && (!is_whole || Number.isInteger(number)) ? number : undefined;
}

export function NumberField({ label, value, bounds, onChange }: NumberProps): JSX.Element {
  const commit = (text: string): boolean => {
    const number = typedNumber(text, bounds);
    if (number !== undefined) onChange(number);
    return number !== undefined;
  };
  const range = bounds.is_open
    ? `above ${bounds.min} and below ${bounds.max}`
    : `from ${bounds.min} to ${bounds.max}`;
  const hint = `Type a ${bounds.is_whole ? "whole " : ""}number ${range}.`;
  return <Field class="number" label={label} value={String(value)} onCommit={commit} hint={hint} />;
}

/** Moves the decimal point without the rounding error that multiplying would add. */
function shifted(value: number, places: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

export function percentText(share: number): string {
  return String(Number(shifted(share, 2).toPrecision(10)));
}

export function PercentField({ label, value, bounds, onChange }: NumberProps): JSX.Element {
  const shown = {
    value: Number(shifted(value, 2).toPrecision(5)),
    bounds: { ...bounds, max: 100 * bounds.max },
  };
  return (
    <span class="percent">
      <NumberField label={label} {...shown} onChange={(percent) => onChange(shifted(percent, -2))} />%
    </span>
  );
}
