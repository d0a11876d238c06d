import type { JSX, RenderableProps } from "preact";
import { withCalibration } from "../state/state.ts";
import { Chart } from "../widgets/chart.tsx";
import { Details } from "../widgets/controls.tsx";
import { liveView, usePanel, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { DataTable } from "../widgets/table.tsx";
import type { LessonChart, Panel } from "./panel.ts";

const NEEDS_PROBABILITIES: LessonChart = {
  fits: ({ query, settings }) => "Ok" in query("probabilities", settings),
  Remedy: WithoutProbabilities,
};

export const CALIBRATION: Panel = {
  tab: "Calibration",
  Content: Calibration,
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

function Calibration(): JSX.Element {
  const { query, settings, tasks } = usePanel();
  const found = useViews("calibration").find(({ model }) => model === settings.selected);
  const probabilities = query("probabilities", settings);
  const benefit = liveView("decision_analysis", { query, settings });
  if ("Err" in probabilities) {
    return (
      <p class="finding" data-value="calibration">
        <b>{settings.models[settings.selected]?.name} has no calibration or net benefit</b>, because{" "}
        {probabilities.Err}. Both need each case's predicted probability of the positive class, such as a
        logistic regression gives.
      </p>
    );
  }
  const rows = found?.rows.map(({ name, value, ideal }) => [<div class="wraps">{name}</div>, value, ideal]);
  return (
    <>
      <Pending task={tasks?.calibration} action="Test the calibration">
        <p class="finding" aria-live="polite">
          <b data-value="calibration">{found?.sentence}</b>{" "}
          <span class="quiet">{found?.notes.join(" ")}</span>
        </p>
      </Pending>
      <div class="columns narrow">
        <Chart chart="calibration" class="tall-chart" label={`Calibration plot. ${found?.sentence ?? ""}`} />
        <div class="flow">
          <Chart
            chart="decision_curve"
            class="wide-chart"
            label="Decision curve: net benefit at each threshold."
          />
          <p data-value="net-benefit">{benefit?.sentence}</p>
        </div>
        <DataTable
          label="Measures of calibration"
          headings={["Measure", "Value", "Ideal"]}
          rows={rows ?? []}
        />
      </div>
      <p class="quiet">
        The smooth line is a spline with its pointwise interval, and the dots are deciles. A line above the
        diagonal means that the probabilities are too low. The bars show the scores of each class.
      </p>
      <Recalibration />
    </>
  );
}
