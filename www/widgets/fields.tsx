import type { JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Bounds } from "../core/core.ts";
import { usePanel } from "./panel-context.tsx";

interface FieldProps {
  label: string;
  value: string;
  /** If the text is refused, this returns a hint on what to type. */
  onCommit(text: string): string | undefined;
  class?: string;
  isFixed?: boolean;
  placeholder?: string;
}

const reveal = (hint: HTMLElement | null): void =>
  void hint?.scrollIntoView({ block: "nearest", inline: "nearest" });

/** A field commits on Enter or when it loses the focus. Escape, or a new value from elsewhere, undoes the edit. */
export function Field({ label, value, onCommit, isFixed, placeholder, ...rest }: FieldProps): JSX.Element {
  const [edit, setEdit] = useState<{ text: string; hint?: string }>();
  useLayoutEffect(() => setEdit(undefined), [value, label]);
  const hintId = useId();
  const commit = (): void => {
    const hint = edit && onCommit(edit.text);
    setEdit(edit && hint ? { ...edit, hint } : undefined);
  };
  return (
    <span class={`field ${rest.class ?? ""}`}>
      <input
        type="text"
        aria-label={label}
        aria-invalid={edit?.hint !== undefined}
        readOnly={isFixed}
        placeholder={placeholder}
        aria-describedby={edit?.hint ? hintId : undefined}
        style={{ "--letters": ((edit?.text ?? value) || placeholder || "").length }}
        autocomplete="off"
        spellcheck={false}
        value={edit?.text ?? value}
        onInput={(event) => setEdit({ text: event.currentTarget.value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === "Enter") commit();
          if (key === "Escape") setEdit(undefined);
        }}
      />
      {edit?.hint && (
        <span ref={reveal} id={hintId} class="hint" role="status">
          {edit.hint}
        </span>
      )}
    </span>
  );
}

interface NumberProps {
  label: string;
  value: number;
  bounds: Bounds;
  /** The unit stands beside the field, and may be typed too. */
  unit?: string;
  onChange(value: number): void;
}

export function NumberField({ label, value, bounds, onChange, unit = "" }: NumberProps): JSX.Element {
  const { query } = usePanel();
  const commit = (text: string): string | undefined => {
    const number = query("typed_number", text.replace(unit, ""), bounds);
    return "Ok" in number ? void onChange(number.Ok) : `Type ${number.Err}.`;
  };
  return <Field class="number" label={label} value={String(value)} onCommit={commit} />;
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
      <NumberField label={label} unit="%" {...shown} onChange={(percent) => onChange(shifted(percent, -2))} />
      %
    </span>
  );
}
