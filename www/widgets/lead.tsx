import type { ComponentChildren, JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Props = RenderableProps<{
  answer: ComponentChildren;
  /** The question stands in the answer's place until that is known. A screen reader then announces the answer. */
  question?: string;
  name?: string;
}>;

/** A view opens with its answer in one large sentence. The lead never shrinks, so a drag moves nothing below it. */
export function Lead({ answer, question, name, children }: Props): JSX.Element {
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const inner = content.current as HTMLElement;
    let largest = { width: 0, height: 0 };
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      largest = { width, height: width === largest.width ? Math.max(height, largest.height) : height };
      inner.parentElement?.style.setProperty("min-height", `${largest.height}px`);
    });
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="lead" data-value={name}>
      <div ref={content} aria-live={question ? "polite" : undefined}>
        <h2 class="headline">{answer ?? question}</h2> {children}
      </div>
    </div>
  );
}
