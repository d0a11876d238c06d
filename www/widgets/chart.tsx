import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Answer, type ChartName, type Frame, isSame, type Layer, type Moment } from "../core/core.ts";
import { isFontSettled, loadFont } from "../font/font.ts";
import { type ChartPick, useChartPointer, usePicking, usePointing } from "./chart-pointer.ts";
import { useFigure } from "./figures.ts";
import { usePanel } from "./panel-context.tsx";
import type { AnalysisName } from "./use-answers.ts";
import "./chart.css";

/** The box is measured when it changes, and again for each new value of `attempt`. */
function useFrame(box: RefObject<HTMLElement | null>, attempt: number): Frame | undefined {
  const [frame, setFrame] = useState<Frame>();
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    const measure = (): void => {
      const [width, height] = [element.clientWidth, element.clientHeight];
      const style = getComputedStyle(element);
      const font = Number.parseFloat(style.fontSize);
      const dark = style.getPropertyValue("--is-dark").includes("1");
      const next = { width, height, font, ratio: devicePixelRatio, dark };
      if (width > 0 && height > 0) setFrame((last) => (isSame(last, next) ? last : next));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    ratio.addEventListener("change", measure);
    element.addEventListener("transitionend", measure);
    return () => {
      observer.disconnect();
      ratio.removeEventListener("change", measure);
      element.removeEventListener("transitionend", measure);
    };
  }, [box, frame?.ratio, attempt]);
  return frame;
}

/** A canvas keeps the font that it was drawn with, so a chart is drawn again if the font comes late. */
function useFont(): boolean {
  const [hasFont, setHasFont] = useState(isFontSettled);
  useLayoutEffect(() => void loadFont().then(() => setHasFont(true)), []);
  return hasFont;
}

/** Returns the same list for as long as it would hold the same answers. */
function useRead(all: Answer[], reads?: AnalysisName[]): Answer[] {
  const last = useRef<Answer[]>([]);
  const own = reads ? all.filter(({ question }) => reads.some((name) => name in question)) : all;
  if (own.length !== last.current.length || own.some((answer, at) => answer !== last.current[at]))
    last.current = own;
  return last.current;
}

function rangeStyle([from, to]: [number, number]): { left: string; width: string } {
  return { left: `${Math.min(from, to)}px`, width: `${Math.abs(to - from)}px` };
}

interface Props {
  chart: ChartName;
  index?: number;
  /** The label says in words what the chart shows. Without one, the chart is decoration. */
  label?: string;
  class: string;
  /** If this is set, a drag that starts away from the curves zooms to a range of FPR. */
  zooms?: boolean;
  /** The chart draws only the answers of these analyses, so that no other answer makes it draw again. */
  reads?: AnalysisName[];
  /** With this, a press or a drag picks values on the axes, and does not move the threshold. */
  onPick?(pick: ChartPick): void;
  /** A scene is drawn at this moment, and says which dot is under the pointer. */
  moment?: Moment;
  onDot?(dot: number | null): void;
}

/** The core draws on two stacked canvases: the base, and an overlay that follows the threshold. */
export function Chart(props: Props): JSX.Element {
  const { chart, index = 0, label, class: className, zooms, reads, onPick, moment, onDot } = props;
  const evaluation = usePanel();
  const { session, settings, layers, baseKey } = evaluation;
  const answers = useRead(evaluation.answers, reads);
  const box = useRef<HTMLSpanElement>(null);
  const [base, overlay] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const [attempt, setAttempt] = useState(0);
  const frame = useFrame(box, attempt);
  const drawing = { chart, index, settings, layers, answers, ...(moment && { moment }) };
  const hasFont = useFont();
  const inputs = [session, frame, attempt, hasFont, chart, index, JSON.stringify(layers), answers];
  const awaitsFrame = useRef(false);
  const draw = (layer: Layer, canvas: HTMLCanvasElement | null): void =>
    void (frame && canvas && !awaitsFrame.current && session.draw([drawing, frame, layer], canvas));
  useLayoutEffect(() => {
    // New data often change the layout too. The chart is then measured again first, so that it is drawn once.
    const { clientWidth, clientHeight } = box.current as HTMLElement;
    awaitsFrame.current =
      clientWidth * clientHeight > 0 && (clientWidth !== frame?.width || clientHeight !== frame.height);
    if (frame && awaitsFrame.current) setAttempt(attempt + 1);
    draw("base", base.current);
  }, [...inputs, baseKey]);
  useLayoutEffect(() => draw("overlay", overlay.current), [...inputs, settings, JSON.stringify(moment)]);
  useFigure(label ? { evaluation, drawing } : undefined);
  const [handlers, range] = useChartPointer(box, drawing, frame, zooms === true);
  const picking = usePicking(drawing, frame, onPick);
  const pointing = usePointing(drawing, frame, onDot);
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
      {...(onPick ? picking : handlers)}
      {...pointing}
    >
      <canvas ref={base} style={style} />
      {label && <canvas ref={overlay} style={style} />}
      {range && <span class="range" style={rangeStyle(range)} />}
    </span>
  );
}
