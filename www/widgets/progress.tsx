import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { SEED } from "../core/core.ts";
import { Button, binding } from "./controls.tsx";
import { NumberField } from "./fields.tsx";
import { usePanel } from "./panel-context.tsx";

interface ProgressProps {
  text: string;
  share?: number;
  onCancel?(): void;
}

export function Progress({ text, share, onCancel }: ProgressProps): JSX.Element {
  return (
    <p class="progress">
      <span role="status">{text}…</span>
      {share === undefined ? <progress aria-label={text} /> : <progress aria-label={text} value={share} />}
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </p>
  );
}

const TOAST_DELAY_MS = 300;

/** A toast waits a moment, so that it does not flash, or take processor time, while a small file opens. */
export function Toast(props: ProgressProps): JSX.Element | null {
  const [isDue, setIsDue] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(setIsDue, TOAST_DELAY_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return isDue ? (
    <section class="floating toast" aria-label="Progress">
      <Progress {...props} />
    </section>
  ) : null;
}

export function Seed(): JSX.Element {
  const { settings, set } = usePanel();
  const bind = binding(settings, set);
  return (
    <span>
      seed <NumberField label="Seed" bounds={SEED} {...bind("seed")} />
    </span>
  );
}
