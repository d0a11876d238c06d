import type { JSX, RenderableProps } from "preact";
import { useContext } from "preact/hooks";
import { CHARTS, type ChartName } from "../../core/core.ts";
import { ClassMatrix } from "../../panels/classes.tsx";
import { Counts } from "../../panels/counts.tsx";
import { Curve } from "../../panels/curves.tsx";
import { Models } from "../../panels/models.tsx";
import { Rule } from "../../panels/rule.tsx";
import { Scene } from "../../panels/scene/scene.tsx";
import { type Player, SCENES } from "../../panels/scene/use-player.ts";
import { Scores } from "../../panels/scores.tsx";
import { Slider } from "../../panels/slider.tsx";
import { Trade } from "../../panels/trade.tsx";
import { HeldSlider } from "../../panels/verdict/curve.tsx";
import { VerdictLead } from "../../panels/verdict/lead.tsx";
import type { LessonChart } from "../../panels/view.ts";
import { LESSON_CHARTS } from "../../panels/views.ts";
import { Costs, Presets, Slips, Weights } from "../../panels/weights.tsx";
import { Chart } from "../../widgets/chart.tsx";
import { Panels, usePanel, useQuery } from "../../widgets/panel-context.tsx";
import { Boundaries } from "./boundary.tsx";
import { lessonChartOf } from "./experiments.ts";
import { Designs, LabChart, LearningCurve, Training } from "./lab-panels.tsx";
import { SandboxControls } from "./sandbox.tsx";
import type { Stage } from "./stage.ts";
import { type Staged, Stages } from "./use-stage.ts";

/** The caption is the lesson variable that has the chart's name. */
function CaptionedCurve({ chart }: { chart: ChartName }): JSX.Element {
  const { query, settings } = usePanel();
  return (
    <Curve chart={chart}>
      <p class="caption" data-value={chart}>
        {new Map(query("lesson_variables", settings)).get(chart)}
      </p>
    </Curve>
  );
}

function FirstClassMatrix(): JSX.Element | undefined {
  const [report] = usePanel().summary.class_reports;
  return report && <ClassMatrix report={report} />;
}

function Gap(): JSX.Element {
  const { pair } = useQuery("contest");
  return (
    <section class="card">
      <Chart
        chart="verdict_roc"
        class="curve-chart"
        label="Both ROC curves, with the gap between them shaded."
      />
      {pair && <HeldSlider pair={pair} />}
    </section>
  );
}

/** A lesson can name one of these panels, or a chart. */
const LESSON_PANELS: Record<string, JSX.Element> = {
  scores: (
    <div class="stack">
      <Scores />
    </div>
  ),
  counts: <Counts />,
  costs: <Costs />,
  slips: <Slips />,
  trade: <Trade />,
  weights: <Weights />,
  classes: <FirstClassMatrix />,
  trace: <CaptionedCurve chart="trace" />,
  pairs: <CaptionedCurve chart="pairs" />,
  sandbox: <SandboxControls />,
  splits: <LabChart chart="splits" />,
  accuracies: <LabChart chart="accuracies" />,
  recalls: <LabChart chart="recalls" />,
  learning: <LearningCurve />,
  boundary: <Boundaries />,
  verdict_roc: <Gap />,
};

const TOP_PANELS = ["rule", "slider", "models", "presets", "next-case", "designs", "verdict"];

type Need = [fits: (stage: Stage) => unknown, wanted: string];

const needing = (names: string, ...need: Need): [string, Need][] =>
  names.split(" ").map((name) => [name, need]);

/** A lesson file may name these panels, each of which needs something of its step. */
export const PANEL_NAMES: Record<string, Need> = Object.fromEntries([
  ...needing(
    `rule models next-case slider presets scores counts roc pr det gains lift trace pairs weights slips costs trade ${SCENES.join(" ")}`,
    (stage) => stage.summary.has_positive,
    "a positive class",
  ),
  ...needing("classes", (stage) => stage.summary.class_reports.length, "more than two classes"),
  ...[...LESSON_CHARTS.keys(), "verdict"].flatMap((name) => {
    const { fits, wanted, question } = lessonChartOf(name) as LessonChart;
    return wanted
      ? needing(name, (stage) => fits(stage) && (stage.rows || !question), wanted)
      : needing(name, (stage) => stage.summary.has_positive, "a positive class");
  }),
  ...needing("sandbox", (stage) => stage.sandbox, "the data sandbox"),
  ...needing("boundary", (stage) => stage.plane, "the data points"),
  ...needing(
    "designs splits accuracies recalls learning",
    (stage) => stage.lab && stage.rows,
    'a "lab" setup, with measurements, rare or your own data',
  ),
]);

function LessonPanel({ name }: { name: string }): JSX.Element | undefined {
  const chart = CHARTS.find(({ id }) => id === name)?.id;
  return LESSON_PANELS[name] ?? (chart && <Curve chart={chart} />);
}

/** On the user's own file there is no stage, so the scene's player is given. */
export function LessonPanels({
  names,
  children,
  ...own
}: RenderableProps<{ names: string[]; player?: Player }>): JSX.Element {
  const { summary, choose } = usePanel();
  const staged = useContext(Stages);
  const hasRule = names.includes("rule") || choose !== undefined;
  const { player = own.player, dials, sketch, onSketch } = staged ?? {};
  const isAtTop = (name: string): boolean =>
    TOP_PANELS.includes(name) || (name === "sandbox" && dials !== undefined);
  const shown = names.filter((name) => (summary.has_positive || name === "classes") && !isAtTop(name));
  return (
    <>
      {summary.has_positive && hasRule && (
        <div class="options deciding">
          <Rule isShort />
          {children}
        </div>
      )}
      {names.includes("designs") && <Designs />}
      <Training task={staged?.now.lab && staged.training} />
      {names.includes("models") && <Models canSelect={!hasRule} />}
      {names.includes("slider") && <Slider />}
      {names.includes("presets") && <Presets param="costs" />}
      {names.includes("sandbox") && dials && <SandboxControls />}
      {names.includes("verdict") && <VerdictLead />}
      {/* On a phone, the pictures after the first are reached by scrolling, which a keyboard must be able to do. */}
      <div class="stage" tabIndex={shown.length > 1 ? 0 : undefined}>
        {shown.map((name) =>
          name === player?.chart ? (
            <Scene key={name} player={player} sketch={sketch} onSketch={onSketch} />
          ) : (
            <LessonPanel key={name} name={name} />
          ),
        )}
      </div>
    </>
  );
}

export function StageProvider({ staged, children }: RenderableProps<{ staged: Staged }>): JSX.Element {
  return (
    <Stages.Provider value={staged}>
      <Panels.Provider value={staged.context}>{children}</Panels.Provider>
    </Stages.Provider>
  );
}
