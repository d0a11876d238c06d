import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls.tsx";

/** Returns the place of the first item in view, and the control that shows others. `noun` is a plural. */
export function usePager(noun: string, items: number, size: number): [number, JSX.Element | null] {
  const [wanted, setFirst] = useState(0);
  const first = wanted < items ? wanted : 0;
  const [from, to, all] = [first + 1, Math.min(first + size, items), items].map((n) =>
    n.toLocaleString("en"),
  );
  const control = (
    <span class="options">
      <Button aria-label={`Previous ${noun}`} onClick={() => setFirst(Math.max(0, first - size))}>
        ←
      </Button>
      <span role="status">{`${from} to ${to} of ${all} ${noun}`}</span>
      <Button aria-label={`Next ${noun}`} onClick={() => first + size < items && setFirst(first + size)}>
        →
      </Button>
    </span>
  );
  return [first, items > size ? control : null];
}
