import type { JSX } from "preact";
import { followsGoal, isPrespecified } from "../state/thresholds.ts";
import { Card } from "../widgets/card.tsx";
import { Chart } from "../widgets/chart.tsx";
import { LinkButton } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { percentText } from "../widgets/fields.tsx";
import { Lead } from "../widgets/lead.tsx";
import { usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { RecordTable } from "../widgets/table.tsx";
import { GoalSentence } from "./goal.tsx";
import { SampleSize } from "./sample-size.tsx";
import { ScoreChart } from "./scores.tsx";
import { Slider } from "./slider.tsx";
import { SplitFields } from "./split-fields.tsx";
import type { View } from "./view.ts";

export const VALIDATE: View = {
  title: "Validate",
  Content: Validate,
  More: ValidateDetails,
  has: ["scores"],
  analyses: (_, isQuick) => ({ validation: isQuick, sample_size: true }),
};

const LABEL = "Apparent and held-out values";

/** The goal is set in the Threshold view. An element that shows this view alone has no other place for it. */
function Goal({ isFixed }: { isFixed: boolean }): JSX.Element {
  const { settings, isOnlyView, arrange } = usePanel();
  const answer = useQuery("decision").recommendations.find(({ model }) => model === settings.selected);
  const hasGoal = followsGoal(settings) || isPrespecified(settings);
  return (
    <>
      <p class={!hasGoal || answer?.is_met ? "quiet" : "unmet"}>
        {hasGoal ? answer?.text : isFixed && "With a goal, the choice of the threshold is validated too."}{" "}
        {!isOnlyView && (
          <LinkButton onClick={() => arrange({ tab: "threshold", isChoosing: true })}>
            {hasGoal ? "Change the goal" : "Set a goal"}
          </LinkButton>
        )}
      </p>
      {isOnlyView && <GoalSentence />}
    </>
  );
}

/** The goal's choice of a threshold is repeated on training rows, and judged on the held-out rows. */
function Validate(): JSX.Element {
  const { query, settings, point, tasks } = usePanel();
  const question = query("questions", settings).find((question) => "validation" in question)?.validation;
  const [isFixed, [found]] = [question?.fixed_step !== null, useViews("validation")];
  const subject = `${isFixed ? "the threshold" : "the choice of"} ${point.threshold}`;
  const asked = `Will ${followsGoal(settings) ? "this goal" : subject} hold on new cases?`;
  return (
    <>
      <Lead name="validation" answer={found?.answer} question={asked}>
        <p>{found?.evidence.join(" ")}</p>
        <Goal isFixed={isFixed} />
      </Lead>
      <div class="pictures">
        <Card title="Scores" note={found && !isFixed && "Shaded: the thresholds that the splits chose"}>
          <ScoreChart />
          <Slider />
        </Card>
        <Card title="On held-out rows">
          {found ? (
            <Chart chart="held_out" class="wide-chart" label={`${LABEL}. ${found.thresholds}`} />
          ) : (
            <div class="placeholder">
              <Pending task={tasks?.validation} action="Validate it" refused="It cannot be validated" />
            </div>
          )}
        </Card>
      </div>
    </>
  );
}

function ValidateDetails(): JSX.Element {
  const [{ settings }, [found]] = [usePanel(), useViews("validation")];
  const central = `Middle ${percentText(settings.level)}%`;
  const columns = { name: "Measure", apparent: "Apparent", held_out: "Held out", central };
  return (
    <>
      <Details summary={LABEL}>
        {found ? (
          <RecordTable label={LABEL} records={found.rows} columns={columns} />
        ) : (
          "They come with the validation."
        )}
      </Details>
      <Details summary="Settings and method">
        <SplitFields />
        <p class="quiet">
          A file of scores cannot retrain a model, so only the threshold is validated.{" "}
          {found && `The method is ${found.method}.`}
        </p>
      </Details>
      <SampleSize />
    </>
  );
}
