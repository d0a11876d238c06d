import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Answer, Drawing, Manuscript, Medium, Query, Settings } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { pngAt300Dpi } from "../../io/writers/png.ts";
import { SWITCHED } from "../../panels/curves.tsx";
import type { Evaluation } from "../../session/files.ts";
import { PrimaryButton, Select, Switch } from "../../widgets/controls.tsx";
import { chartsOnScreen } from "../../widgets/figures.ts";
import { FigureTexts } from "./figure-texts.tsx";

const MEDIA = { paper: "For a paper", slide: "For a slide" };

/** A pixel is 1/96 inch, and print needs 300 dots for each inch. */
const PRINT_RATIO = 300 / 96;

/** Returns the charts on the screen and those that a report would include, with the ROC curve first. */
function figuresFor(query: Query, shown: Drawing[], ofReport: Answer[]): Drawing[] {
  const [first] = shown;
  if (!first) return [];
  const figuresOf = (drawing: Drawing): Drawing[] =>
    query("figures", drawing).map((figure) => ({ ...drawing, ...figure }));
  // The report's answers add the figures of panels that were never opened, and change none of the others.
  const all = [
    ...shown,
    ...figuresOf(first),
    ...figuresOf({ ...first, answers: [...first.answers, ...ofReport] }),
  ];
  const distinct = all.filter(
    (drawing) =>
      drawing === all.find(({ chart, index }) => chart === drawing.chart && index === drawing.index),
  );
  const leads = (drawing: Drawing): boolean =>
    shown.includes(drawing) && SWITCHED.some(([chart]) => chart === drawing.chart);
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
  // The report's answers are kept while it is made again, so that the list of figures does not flicker.
  const ofReport = useRef<Answer[]>([]);
  if (answers.length > 0) ofReport.current = answers;
  const current = shown.map(({ drawing }) => ({ ...drawing, settings: settings ?? drawing.settings }));
  const isAlone = shown.some(({ evaluation }) => evaluation.hasNoReport);
  const drawings = useMemo(
    () => (query && !isAlone ? figuresFor(query, current, ofReport.current) : current),
    [settings, ofReport.current],
  );
  const keyOf = ({ chart, index }: Drawing): string => `${chart} ${index}`;
  const [picked, setPicked] = useState<string>();
  const [medium, setMedium] = useState<Medium>("paper");
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = drawings.find((other) => keyOf(other) === picked) ?? drawings[0];
  const file = drawing && query?.("figure_file", drawing, medium);
  useLayoutEffect(() => {
    if (file && canvas.current)
      session?.draw([drawing, { ...file.frame, ratio: PRINT_RATIO }, "figure"], canvas.current);
  }, [drawing, medium]);
  if (!file || !query) return null;
  const { name, title, frame } = file;
  const options = drawings.map((other) => [keyOf(other), query("figure_file", other, medium).title] as const);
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
        <PrimaryButton onClick={() => download(`${name}.svg`, [query("svg", drawing, frame)])}>
          Save SVG
        </PrimaryButton>
        <PrimaryButton onClick={savePng}>Save PNG, 300 dpi</PrimaryButton>
      </p>
      {onChange && <FigureTexts drawing={drawing} hasAxes={file.has_axes} onChange={onChange} />}
    </section>
  );
}
