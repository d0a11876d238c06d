// Any chart on the screen, as SVG or PNG.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chart } from "../core.ts";
import { figureOf, type Medium, PRINT_RATIO } from "../formats/figures.ts";
import { Select, Switch } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { type Figure, figuresOnScreen } from "../ui/figures.ts";
import { pngAt300Dpi } from "./png.ts";

const MEDIA: [Medium, string][] = [
  ["paper", "For a paper"],
  ["slide", "For a slide"],
];

/** With those that the screen shows as a table, or behind a switch. */
function offered(): Figure[] {
  const shown = figuresOnScreen();
  const live = shown[0]?.live;
  if (!live) return [];
  const { has_positive, class_reports } = live.summary;
  const isLab = Boolean(live.findings.estimates?.length || live.findings.learning?.length);
  const more: Chart[] = [
    ...(has_positive && !isLab ? (["roc", "pr", "matrix"] as const) : []),
    ...class_reports.map((_, at) => ({ class_matrix: at })),
  ];
  const all = [
    ...shown.filter(({ chart }) => chart === "roc"),
    ...shown,
    ...more.map((chart) => ({ live, chart })),
  ];
  return all.filter(
    ({ chart }, at) => all.findIndex((other) => figureOf(other.chart).name === figureOf(chart).name) === at,
  );
}

export function FigurePicker(): JSX.Element | null {
  const figures = offered();
  const [picked, setPicked] = useState("0");
  const [medium, setMedium] = useState<Medium>("paper");
  const canvas = useRef<HTMLCanvasElement>(null);
  const figure = figures[Number(picked)];
  useLayoutEffect(() => {
    if (!figure || !canvas.current) return;
    const frame = { ...figureOf(figure.chart, medium).frame, ratio: PRINT_RATIO };
    figure.live.explorer.draw_figure(figure.live.view, figure.chart, frame, canvas.current);
  }, [picked, medium, figure?.live.findings]);
  if (!figure) return null;
  const { name, title, frame } = figureOf(figure.chart, medium);
  return (
    <section class="flow">
      <h3>Figure</h3>
      <p class="options">
        <Select
          label="Chart"
          value={picked}
          options={figures.map(({ chart }, at) => [String(at), figureOf(chart).title])}
          onChange={setPicked}
        />
        <Switch label="Size" value={medium} options={MEDIA} onChange={setMedium} />
      </p>
      <canvas ref={canvas} class="preview-figure" role="img" aria-label={`Preview of ${title}`} />
      <p class="options">
        <button
          type="button"
          class="primary"
          onClick={() =>
            download(`${name}.svg`, [figure.live.explorer.svg(figure.live.view, figure.chart, frame)])
          }
        >
          Save SVG
        </button>
        <button
          type="button"
          class="primary"
          onClick={async () => canvas.current && download(`${name}.png`, await pngAt300Dpi(canvas.current))}
        >
          Save PNG, 300 dpi
        </button>
      </p>
    </section>
  );
}
