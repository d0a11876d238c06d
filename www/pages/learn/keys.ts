import { useLayoutEffect, useRef } from "preact/hooks";
import type { Host } from "../../session/host.ts";
import { setPresenting } from "./present-link.tsx";

/** A presentation remote sends Page Down and Page Up, or the arrow keys. */
interface Keys {
  forward?(): void;
  back?(): void;
  leave?(): void;
  /** An arrow key that no control uses is passed here, as -1 for left or 1 for right. */
  arrow?(direction: number): void;
}

/** While a lesson is presented, the arrow keys go forward and back too. */
export function presenterKeys(host: Host, forward: () => void, back: () => void): Keys {
  const arrow = (direction: number): void => (direction > 0 ? forward() : back());
  return { forward, back, arrow, leave: () => setPresenting(host, false) };
}

export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { forward, back, leave, arrow } = latest.current;
      const target = event.target as Element;
      const isFree = !target.matches("input, select");
      const actions: Record<string, (() => void) | undefined | false> = {
        PageDown: forward,
        PageUp: back,
        Escape: leave,
        " ": forward,
        ArrowRight: isFree && arrow && (() => arrow(1)),
        ArrowLeft: isFree && arrow && (() => arrow(-1)),
      };
      const action = actions[event.key];
      if (!action || target.closest("dialog") || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      // Escape also undoes the edit of a text field.
      if (event.key !== "Escape") event.stopPropagation();
      action();
    };
    // Firefox presses a button when Space is released, even if its press was prevented.
    const onRelease = (event: KeyboardEvent): void => {
      if (event.key === " " && latest.current.forward) event.preventDefault();
    };
    const listening = new AbortController();
    // The listener uses the capture phase, because the slider would otherwise take Page Up and Page Down.
    document.addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    document.addEventListener("keyup", onRelease, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
