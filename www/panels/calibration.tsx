import type { JSX, RenderableProps } from "preact";
import type { CalibrationView } from "../core/core.ts";
import { withCalibration } from "../state/state.ts";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { Details } from "../widgets/details.tsx";
import { Lead } from "../widgets/lead.tsx";
import { liveView, usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { DataTable } from "../widgets/table.tsx";
import { ScoreChart } from "./scores.tsx";
import type { LessonChart, View } from "./view.ts";

const NEEDS_PROBABILITIES: LessonChart = {
  fits: ({ query, settings }) => "Ok" in query("probabilities", settings),
  Remedy: WithoutProbabilities,
};

export const CALIBRATION: View = {
  title: "Calibration",
  Content: Calibration,
  More: CalibrationDetails,
  onOpen: withCalibration,
  analyses: () => ({ calibration: true, recalibration: true }),
  lessonCharts: {
    calibration: {
      ...NEEDS_PROBABILITIES,
      wanted: "the example risks, or your own probabilities",
      question: "calibration",
    },
    decision_curve: NEEDS_PROBABILITIES,
  },
};

function WithoutProbabilities({ children }: RenderableProps<object>): JSX.Element {
  const { query, settings } = usePanel();
  const probabilities = query("probabilities", settings);
  return (
    <>
      <p class="unmet">This step needs probabilities, but {"Err" in probabilities && probabilities.Err}.</p>
      {children}
    </>
  );
}

function Recalibration(): JSX.Element {
  const { settings, tasks, setOwn } = usePanel();
  const [found] = useViews("recalibration");
  return (
    <Details
      summary="Recalibrate"
      isOpen={settings.analyses.calibration.recalibrates}
      onToggle={(recalibrates) => setOwn("calibration", { recalibrates })}
    >
      <Pending task={tasks?.recalibration} action="Recalibrate" refused="It cannot be recalibrated">
        {found && (
          <div class="columns">
            <div class="flow">
              <p class="finding" data-value="recalibration">
                {found.sentence}
              </p>
              <p class="quiet">{found.formula} Export has each score's new probabilities as CSV.</p>
            </div>
            <Chart chart="recalibration" class="tall-chart" label={`Recalibration. ${found.formula}`} />
          </div>
        )}
      </Pending>
    </Details>
  );
}

function useCalibration(): CalibrationView | undefined {
  const { selected } = usePanel().settings;
  return useViews("calibration").find(({ model }) => model === selected);
}

function Calibration(): JSX.Element {
  const { query, settings, tasks } = usePanel();
  const [found, name] = [useCalibration(), useQuery("short_names")[settings.selected]];
  const probabilities = query("probabilities", settings);
  if ("Err" in probabilities) {
    return (
      <>
        <Lead name="calibration" answer={`${name} has no calibration or net benefit.`}>
          <p>
            That is because {probabilities.Err}. Both need each case's predicted probability of the positive
            class, such as a logistic regression gives.
          </p>
        </Lead>
        <div class="pictures">
          <Card title="Scores">
            <ScoreChart />
          </Card>
        </div>
      </>
    );
  }
  const benefit = liveView("decision_analysis", { query, settings });
  return (
    <>
      <Lead name="calibration" answer={found?.answer} question={`Are the probabilities of ${name} right?`}>
        <p>{found && [found.evidence, ...found.notes].join(" ")}</p>
      </Lead>
      <div class="pictures">
        <Card title="Calibration plot" note="Above the diagonal, they are too low">
          <Pending task={tasks?.calibration} action="Test the calibration" />
          <Chart chart="calibration" class="tall-chart" label={`Calibration plot. ${found?.answer ?? ""}`} />
        </Card>
        <Card title="Decision curve" note="Does acting on them do more good than harm?" class="broad">
          <Chart
            chart="decision_curve"
            class="wide-chart"
            label="Decision curve: net benefit at each threshold."
          />
          <p class="quiet two-lines" data-value="net-benefit">
            {benefit?.sentence}
          </p>
        </Card>
      </div>
    </>
  );
}

function CalibrationDetails(): JSX.Element | null {
  const [{ query, settings }, found] = [usePanel(), useCalibration()];
  if ("Err" in query("probabilities", settings)) return null;
  const rows = found?.rows.map(({ name, value, ideal }) => [<div class="wraps">{name}</div>, value, ideal]);
  return (
    <>
      <Details summary="All measures">
        <DataTable
          label="Measures of calibration"
          headings={["Measure", "Value", "Ideal"]}
          rows={rows ?? []}
        />
      </Details>
      <Recalibration />
      <Details summary="Method">
        <p>
          The smooth line is a spline with its pointwise interval, and the dots are deciles. The bars show the
          scores of each class.
        </p>
      </Details>
    </>
  );
}
