// Two stacked canvases that the core draws on: the base, and an overlay that follows the threshold.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chart as ChartKind, Frame, View } from "../core.ts";
import { withSelected } from "../state.ts";
import type { Live } from "./live.ts";

function useFrame(box: RefObject<HTMLElement | null>): Frame | undefined {
  const [frame, setFrame] = useState<Frame>();
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    const measure = (): void => {
      const [width, height] = [element.clientWidth, element.clientHeight];
      const font = Number.parseFloat(getComputedStyle(element).fontSize);
      const next = { width, height, font, ratio: devicePixelRatio, dark: dark.matches };
      if (width > 0 && height > 0)
        setFrame((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    for (const query of [dark, ratio]) query.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      for (const query of [dark, ratio]) query.removeEventListener("change", measure);
    };
  }, [box, frame?.ratio]);
  return frame;
}

/** All of a view that a chart's base depends on. */
function withoutThresholds(view: View): string {
  return JSON.stringify({ ...view, models: view.models.map(({ name, style }) => [name, style]) });
}

interface Props {
  live: Live;
  chart: ChartKind;
  /** What it shows, in words. Without it, the chart is decoration. */
  label?: string;
  class: string;
}

export function Chart({ live, chart, label, class: className }: Props): JSX.Element {
  const { explorer, view } = live;
  const box = useRef<HTMLSpanElement>(null);
  const base = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const frame = useFrame(box);
  const kind = JSON.stringify(chart);
  useLayoutEffect(() => {
    if (frame && base.current) explorer.draw(view, chart, frame, "base", base.current);
  }, [explorer, frame, kind, withoutThresholds(view)]);
  useLayoutEffect(() => {
    if (frame && overlay.current) explorer.draw(view, chart, frame, "overlay", overlay.current);
  }, [explorer, frame, kind, view]);

  const follow = (event: PointerEvent, isDragging: boolean): void => {
    const element = box.current;
    if (!frame || !element || event.button > 0) return;
    if (isDragging && !element.hasPointerCapture(event.pointerId)) return;
    const { left, top } = element.getBoundingClientRect();
    const hit = explorer.hit(view, chart, frame, event.clientX - left, event.clientY - top, isDragging);
    if (!hit) return;
    element.setPointerCapture(event.pointerId);
    if (hit.model === view.selected && hit.step === live.point.step) return;
    live.change((view) => withSelected(view, hit.model));
    live.move({ step: hit.step });
  };
  const pixels = (side: number): string =>
    `${Math.round(side * (frame?.ratio ?? 1)) / (frame?.ratio ?? 1)}px`;
  const style = frame && { width: pixels(frame.width), height: pixels(frame.height) };
  return (
    <span
      ref={box}
      class={`chart ${className}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
      onPointerDown={(event) => follow(event, false)}
      onPointerMove={(event) => follow(event, true)}
    >
      <canvas ref={base} style={style} />
      {label && <canvas ref={overlay} style={style} />}
    </span>
  );
}
