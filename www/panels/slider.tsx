import type { JSX } from "preact";
import type { Move } from "../core/core.ts";
import { usePanel } from "../widgets/panel-context.tsx";
import { Range, takingKeys } from "../widgets/range.tsx";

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

/** The slider lies on the score axis, and stops only at distinct scores. */
export function Slider({ label }: { label?: string }): JSX.Element {
  const { point, move } = usePanel();
  const value = Math.round(point.position * POSITIONS);
  const onKeyDown = takingKeys(KEYS, move);
  const onChange = (next: number, isPointed: boolean): void => {
    // A screen reader's swipe sends no key. It changes the value by one, which would snap straight back.
    const nudge = isPointed ? 0 : next - value;
    move(Math.abs(nudge) === 1 ? { scores: nudge } : { position: next / POSITIONS });
  };
  return (
    <div class="slider">
      {label && (
        <small class="clipped" aria-hidden="true">
          {label}
        </small>
      )}
      <Range
        aria-label="Threshold"
        aria-valuetext={`${point.threshold}. ${point.sentence}`}
        min={0}
        max={POSITIONS}
        value={value}
        onKeyDown={onKeyDown}
        onChange={onChange}
      />
    </div>
  );
}
