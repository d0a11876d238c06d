// The threshold slider. It lies on the score axis, and stops only at distinct scores.
import type { JSX } from "preact";
import type { Move } from "../core.ts";
import type { Live } from "./live.ts";

const POSITIONS = 100_000;

const KEYS: Record<string, Move> = {
  ArrowRight: { scores: 1 },
  ArrowUp: { scores: 1 },
  ArrowLeft: { scores: -1 },
  ArrowDown: { scores: -1 },
  PageUp: { share: 0.05 },
  PageDown: { share: -0.05 },
  Home: { share: -2 },
  End: { share: 2 },
};

export function Slider({ live }: { live: Live }): JSX.Element {
  const { point } = live;
  const value = Math.round(point.position * POSITIONS);
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    live.move(move);
  };
  const onInput = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    // A screen reader's swipe sends no key; it nudges the value, which would snap straight back.
    const nudge = input.matches(":active") ? 0 : input.valueAsNumber - value;
    live.move(Math.abs(nudge) === 1 ? { scores: nudge } : { position: input.valueAsNumber / POSITIONS });
  };
  return (
    <div class="slider">
      <input
        type="range"
        aria-label="Threshold"
        aria-valuetext={`${point.threshold}. ${point.sentence}`}
        min={0}
        max={POSITIONS}
        value={value}
        onKeyDown={onKeyDown}
        onInput={onInput}
      />
    </div>
  );
}
