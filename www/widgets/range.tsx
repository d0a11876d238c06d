import type { JSX } from "preact";
import { useRef } from "preact/hooks";

/** A pointer that has moved fewer pixels than this has not been dragged. */
export const SLACK = 8;

export type Place = { clientX: number; clientY: number };

export function isSideways(from: Place, to: Place): boolean {
  const [across, down] = [Math.abs(to.clientX - from.clientX), Math.abs(to.clientY - from.clientY)];
  return across > SLACK && across > 2 * down;
}

/** Returns a handler with which a slider takes these keys from the browser. */
export function takingKeys<T>(
  keys: Record<string, T>,
  act: (value: T) => void,
): (event: KeyboardEvent) => void {
  return (event) => {
    const value = keys[event.key];
    if (!value || event.altKey || event.metaKey) return;
    event.preventDefault();
    act(value);
  };
}

type Props = Omit<JSX.IntrinsicElements["input"], "onChange" | "type" | "role" | "list"> & {
  onChange(value: number, isPointed: boolean): void;
};

/** A finger may want to scroll, so its value waits until it is lifted, or moves sideways. */
export function Range({ onChange, ...rest }: Props): JSX.Element {
  const touch = useRef<Place & { value?: number; isScrolling?: boolean }>(undefined);
  const release = (): void => {
    const { value, isScrolling } = touch.current ?? {};
    touch.current = undefined;
    if (value !== undefined && !isScrolling) onChange(value, true);
  };
  const onInput = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (!touch.current) return void onChange(input.valueAsNumber, input.matches(":active"));
    touch.current.value = input.valueAsNumber;
    input.value = String(rest.value);
  };
  return (
    <input
      type="range"
      {...rest}
      onInput={onInput}
      onPointerDown={({ pointerType, clientX, clientY }) => {
        touch.current = pointerType === "touch" ? { clientX, clientY } : undefined;
      }}
      onPointerMove={(event) => touch.current && isSideways(touch.current, event) && release()}
      onPointerCancel={() => touch.current && Object.assign(touch.current, { isScrolling: true })}
      onTouchEnd={release}
      onTouchCancel={release}
    />
  );
}
