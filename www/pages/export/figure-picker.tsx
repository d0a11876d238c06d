import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Answer, Drawing, Medium, Query } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { pngAt300Dpi } from "../../io/writers/png.ts";
import { withFont } from "../../io/writers/svg.ts";
import { Button, PrimaryButton, Select } from "../../widgets/controls.tsx";
import { chartsOnScreen } from "../../widgets/figures.ts";
import { FigureTexts } from "./figure-texts.tsx";
import type { Exported } from "./use-exported.ts";

/** A pixel is 1/96 inch, and print needs 300 dots for each inch. */
const PRINT_RATIO = 300 / 96;

/** Returns the charts on the screen and those that a report would include. */
function figuresFor(query: Query, shown: Drawing[], first: Drawing, ofReport: Answer[]): Drawing[] {
  const figuresOf = (drawing: Drawing): Drawing[] =>
    query("figures", drawing).map((figure) => ({ ...drawing, ...figure }));
  // The report's answers add the figures of views that were never opened, and change none of the others.
  const all = [
    ...shown,
    ...figuresOf(first),
    ...figuresOf({ ...first, answers: [...first.answers, ...ofReport] }),
  ];
  const distinct = all.filter(
    (drawing) =>
      drawing === all.find(({ chart, index }) => chart === drawing.chart && index === drawing.index),
  );
  // The scores stand first on the screen, but are seldom the figure that is wanted.
  const leads = (drawing: Drawing): boolean => shown.includes(drawing) && drawing.chart !== "scores";
  return distinct.sort((a, b) => Number(leads(b)) - Number(leads(a)));
}

/** Without `exported`, the figures are those of the lesson on the screen. */
type Props = { medium: Medium; exported?: Exported };

export function FigurePicker({ medium, exported }: Props): JSX.Element | null {
  const { open: own, run } = exported ?? {};
  const [settings, answers] = [own?.state.settings, run?.answers ?? []];
  const [shown] = useState(chartsOnScreen);
  const { session, query } = own ?? shown[0]?.evaluation ?? {};
  // The report's answers are kept while it is made again, so that the list of figures does not flicker.
  const ofReport = useRef<Answer[]>([]);
  if (answers.length > 0) ofReport.current = answers;
  const current = shown.map(({ drawing }) => ({ ...drawing, settings: settings ?? drawing.settings }));
  const isAlone = shown.some(({ evaluation }) => evaluation.hasNoReport);
  // A view may have no chart, but its analysis still has figures.
  const layers = { intervals: own?.state.layout.intervals };
  const first: Drawing | undefined =
    current[0] ?? (settings && { chart: "roc", index: 0, settings, layers, answers: [] });
  const drawings = useMemo(
    () => (query && first && !isAlone ? figuresFor(query, current, first, ofReport.current) : current),
    [settings, ofReport.current],
  );
  const keyOf = ({ chart, index }: Drawing): string => `${chart} ${index}`;
  const [picked, setPicked] = useState<string>();

  const drawing = drawings.find((other) => keyOf(other) === picked) ?? drawings[0];
  const file = drawing && query?.("figure_file", drawing, medium);
  const svg = useMemo(() => file && query && withFont(query("svg", drawing, file.frame)), [drawing, medium]);
  if (!file || !query || !svg) return null;
  const { name, title, frame } = file;
  const options = drawings.map((other) => [keyOf(other), query("figure_file", other, medium).title] as const);
  const savePng = async (): Promise<void> => {
    const canvas = document.createElement("canvas");
    session?.draw([drawing, { ...frame, ratio: PRINT_RATIO }, "figure"], canvas);
    download(`${name}.png`, await pngAt300Dpi(canvas));
  };
  return (
    <section class="flow">
      <div class="options">
        <h3>Figure</h3>
        <Select label="Chart" value={keyOf(drawing)} options={options} onChange={setPicked} />
      </div>
      <img
        class="preview-figure"
        src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
        alt={`Preview of ${title}`}
      />
      <p class="options">
        <PrimaryButton onClick={() => download(`${name}.svg`, [svg])}>Save SVG</PrimaryButton>
        <Button onClick={savePng}>Save PNG, 300 dpi</Button>
      </p>
      {exported && (
        <FigureTexts drawing={drawing} hasAxes={file.has_axes} onChange={exported.setManuscript} />
      )}
    </section>
  );
}
