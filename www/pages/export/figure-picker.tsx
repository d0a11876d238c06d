import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Answer, Drawing, Manuscript, Medium, Query, Settings } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { pngAt300Dpi } from "../../io/writers/png.ts";
import { SWITCHED } from "../../panels/curves.tsx";
import type { Evaluation } from "../../session/files.ts";
import { Button, Select, Switch } from "../../widgets/controls.tsx";
import { chartsOnScreen } from "../../widgets/figures.ts";
import { FigureTexts } from "./figure-texts.tsx";

const MEDIA: [Medium, string][] = [
  ["paper", "For a paper"],
  ["slide", "For a slide"],
];

/** A pixel is 1/96 inch, and print needs 300 dots for each inch. */
const PRINT_RATIO = 300 / 96;

/** Returns the charts on the screen and those that a report would include, with the ROC curve first. */
function offered(query: Query, shown: Drawing[]): Drawing[] {
  const [first] = shown;
  if (!first || first.answers.some(({ question }) => "lab" in question)) return shown;
  const all = [...shown, ...query("figures", first).map(([chart, index]) => ({ ...first, chart, index }))];
  const distinct = all.filter(
    (it) => it === all.find(({ chart, index }) => chart === it.chart && index === it.index),
  );
  const leads = (it: Drawing): boolean =>
    shown.includes(it) && SWITCHED.some(([chart]) => chart === it.chart);
  return distinct.sort((a, b) => Number(leads(b)) - Number(leads(a)));
}

interface Props {
  own?: Evaluation;
  settings?: Settings;
  /** These are the report's answers. */
  answers?: Answer[];
  onChange?(change: Partial<Manuscript>): void;
}

export function FigurePicker({ own, settings, answers = [], onChange }: Props): JSX.Element | null {
  const [shown] = useState(chartsOnScreen);
  const { session, query } = own ?? shown[0]?.evaluation ?? {};
  // The report knows the calibration even if its panel was never opened. It is kept while the report is made again.
  const calibrations = useRef<Answer[]>([]);
  if (answers.length > 0) calibrations.current = answers.filter(({ question }) => "calibration" in question);
  const current = ({ drawing }: (typeof shown)[number]): Drawing => ({
    ...drawing,
    settings: settings ?? drawing.settings,
    answers: [...drawing.answers, ...calibrations.current],
  });
  const drawings = useMemo(
    () => (query ? offered(query, shown.map(current)) : []),
    [settings, calibrations.current.length],
  );
  const keyOf = ({ chart, index }: Drawing): string => `${chart} ${index}`;
  const [picked, setPicked] = useState<string>();
  const [medium, setMedium] = useState<Medium>("paper");
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = drawings.find((it) => keyOf(it) === picked) ?? drawings[0];
  const file = drawing && query?.("figure_file", drawing, medium);
  useLayoutEffect(() => {
    if (file && canvas.current)
      session?.draw([drawing, { ...file.frame, ratio: PRINT_RATIO }, "figure"], canvas.current);
  }, [drawing, medium]);
  if (!file || !query) return null;
  const { name, title, frame } = file;
  const options = drawings.map((it) => [keyOf(it), query("figure_file", it, medium).title] as const);
  const savePng = async (): Promise<unknown> =>
    canvas.current && download(`${name}.png`, await pngAt300Dpi(canvas.current));
  return (
    <section class="flow">
      <h3>Figure</h3>
      <p class="options">
        <Select label="Chart" value={keyOf(drawing)} options={options} onChange={setPicked} />
        <Switch label="Size" value={medium} options={MEDIA} onChange={setMedium} />
      </p>
      <canvas ref={canvas} class="preview-figure" role="img" aria-label={`Preview of ${title}`} />
      <p class="options">
        <Button class="primary" onClick={() => download(`${name}.svg`, [query("svg", drawing, frame)])}>
          Save SVG
        </Button>
        <Button class="primary" onClick={savePng}>
          Save PNG, 300 dpi
        </Button>
      </p>
      {onChange && <FigureTexts drawing={drawing} onChange={onChange} />}
    </section>
  );
}
