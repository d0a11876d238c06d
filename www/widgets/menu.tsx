import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A menu floats above the page. Escape or a press elsewhere closes it. */
export function Menu({ label, children }: RenderableProps<{ label: string }>): JSX.Element {
  const menu = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    const details = menu.current as HTMLDetailsElement;
    const close = (event: Event): void => {
      const isInside = event.composedPath().includes(details);
      if (event instanceof KeyboardEvent ? event.key !== "Escape" : isInside) return;
      if (isInside) details.querySelector("summary")?.focus();
      details.open = false;
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin", "keydown"])
      details.ownerDocument.addEventListener(type, close, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <details ref={menu} class="menu">
      <summary class="link">{label}</summary>
      <div class="floating flow">{children}</div>
    </details>
  );
}
