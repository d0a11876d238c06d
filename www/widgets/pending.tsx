import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** While an answer is awaited, its place keeps the height of the last one, so that the page does not jump. */
export function Pending({ isDone, children }: RenderableProps<{ isDone: boolean }>): JSX.Element {
  const [box, height] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      height.current = entry?.contentRect.height ?? 0;
    });
    observer.observe(box.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="flow" aria-busy={!isDone} style={{ minHeight: `${isDone ? 0 : height.current}px` }}>
      {isDone ? children : <p class="late">Working…</p>}
    </div>
  );
}
