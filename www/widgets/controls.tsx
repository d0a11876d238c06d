import type { JSX, RenderableProps } from "preact";
import { useId, useRef } from "preact/hooks";

/** Returns a function that gives a control the `value` and `onChange` for one property of `values`. */
export function binding<T>(values: T, set: (change: Partial<NoInfer<T>>) => void) {
  return <Key extends keyof T>(key: Key) => ({
    value: values[key],
    onChange: (value: T[Key]): void => set({ [key]: value } as Pick<T, Key> & Partial<T>),
  });
}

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

type Option<T> = readonly [value: T, text: string, ...unknown[]];

const listed = <T extends string>(options: ChoiceProps<T>["options"]): Option<T>[] =>
  Array.isArray(options) ? options : (Object.entries(options) as [T, string][]);

interface ChoiceProps<T extends string> {
  label: string;
  value: T;
  /** An object gives the text of each value. A list is for options that are computed. */
  options: Partial<Record<T, string>> | readonly Option<T>[];
  /** A menu goes back to its first entry after each pick. */
  isMenu?: boolean;
  /** An arrow key changes a closed select at once. One whose options must not be tried in passing waits for Enter. */
  waitsForEnter?: boolean;
  onChange(value: NoInfer<T>): void;
}

export function Select<T extends string>(props: ChoiceProps<T>): JSX.Element {
  const { label, value, options, onChange, isMenu, waitsForEnter = isMenu } = props;
  const isKeyDown = useRef(false);
  const pick = (select: HTMLSelectElement): void => {
    onChange(select.value as T);
    if (isMenu) select.value = value;
  };
  const waitingHandlers: JSX.IntrinsicElements["select"] = {
    onKeyDown(event) {
      if (event.key === "Enter" && event.currentTarget.value !== value) {
        event.preventDefault();
        return pick(event.currentTarget);
      }
      isKeyDown.current = event.key !== "Enter";
      setTimeout(() => Object.assign(isKeyDown, { current: false }));
    },
    onBlur: ({ currentTarget }) => Object.assign(currentTarget, { value }),
  };
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => isKeyDown.current || pick(currentTarget)}
      {...(waitsForEnter && waitingHandlers)}
    >
      {listed(options).map(([value, text]) => (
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
      {listed(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </span>
  );
}

type CheckboxProps = RenderableProps<{ checked: boolean; onChange(checked: boolean): void }>;

export function Checkbox({ checked, onChange, children }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}

type FileProps = { label: string; class?: string; onFiles(files: File[]): void };

export function FileButton(props: FileProps): JSX.Element {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    // The input is cleared, so that the same file can be picked again.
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

type ButtonProps = JSX.IntrinsicElements["button"];

export function Button(props: ButtonProps): JSX.Element {
  return <button type="button" {...props} />;
}

export const PrimaryButton = (props: ButtonProps): JSX.Element => <Button class="primary" {...props} />;
export const LinkButton = (props: ButtonProps): JSX.Element => <Button class="link" {...props} />;

type ToggleProps = { label: string; value: boolean; class?: string; onChange(isShown: boolean): void };

/** This button shows or hides another part of the page. */
export function Toggle({ label, value, onChange, ...rest }: ToggleProps): JSX.Element {
  return (
    <Button {...rest} aria-expanded={value} onClick={() => onChange(!value)}>
      {label}
    </Button>
  );
}
