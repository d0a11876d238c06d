// Two stacked canvases that the core draws on: the base, and an overlay that follows the threshold.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chart as ChartKind, Frame, View } from "../core.ts";
import { withSelected } from "../state.ts";
import { useFigure } from "./figures.ts";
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
  /** A drag that takes hold of no curve picks a range of FPR. */
  zooms?: boolean;
}

export function Chart({ live, chart, label, class: className, zooms }: Props): JSX.Element {
  const { explorer, view } = live;
  const box = useRef<HTMLSpanElement>(null);
  const base = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const frame = useFrame(box);
  const kind = JSON.stringify(chart);
  useLayoutEffect(() => {
    if (frame && base.current) explorer.draw(view, chart, frame, "base", base.current);
  }, [explorer, frame, kind, withoutThresholds(view), live.findings]);
  useLayoutEffect(() => {
    if (frame && overlay.current) explorer.draw(view, chart, frame, "overlay", overlay.current);
  }, [explorer, frame, kind, view, live.findings]);
  useFigure(label ? { live, chart } : undefined);
  const [range, setRange] = useState<[from: number, to: number]>();

  const follow = (event: PointerEvent, isDragging: boolean): void => {
    const element = box.current;
    if (!frame || !element || event.button > 0) return;
    if (isDragging && !element.hasPointerCapture(event.pointerId)) return;
    const { left, top } = element.getBoundingClientRect();
    const x = event.clientX - left;
    const hit =
      !(range && isDragging) && explorer.hit(view, chart, frame, x, event.clientY - top, isDragging);
    if (!hit && (!zooms || (isDragging && !range))) return;
    element.setPointerCapture(event.pointerId);
    if (!hit) return void setRange([(isDragging && range?.[0]) || x, x]);
    if (hit.model === view.selected && hit.step === live.point.step) return;
    live.change((view) => withSelected(view, hit.model));
    live.move({ step: hit.step });
  };
  const zoom = (): void => {
    setRange(undefined);
    if (!range || !frame || Math.abs(range[1] - range[0]) < 8) return;
    const [from = 0, to = 0] = range
      .map((x) => explorer.fpr_at(view, chart, frame, x) ?? 0)
      .sort((a, b) => a - b);
    if (to - from > 1e-8) live.change((view) => ({ ...view, zoom: [from, to] }));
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
      onPointerUp={zoom}
      onPointerCancel={() => setRange(undefined)}
    >
      <canvas ref={base} style={style} />
      {label && <canvas ref={overlay} style={style} />}
      {range && (
        <span
          class="range"
          style={{ left: `${Math.min(...range)}px`, width: `${Math.abs(range[1] - range[0])}px` }}
        />
      )}
    </span>
  );
}
