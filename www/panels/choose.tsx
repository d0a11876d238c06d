import type { JSX } from "preact";
import { followsGoal, isPrespecified, withPrespecified } from "../state/thresholds.ts";
import { Checkbox, Details } from "../widgets/controls.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { ChooseOn } from "./filters.tsx";
import { canBeAssured, GoalSentence } from "./goal.tsx";
import type { Panel } from "./panel.ts";
import { Trade } from "./trade.tsx";
import { CellFields, Slips, Weights } from "./weights.tsx";
import { Zones } from "./zones.tsx";

export const CHOOSE: Panel = {
  tab: "Choose a threshold",
  Content: ChooseThreshold,
  layers: ({ settings }) => ({ cost_line: settings.goal.aim === "cost" }),
};

/** Two models at the same budget differ in the positives that they find. */
function EqualBudget(): JSX.Element | null {
  const { query, rows, settings } = usePanel();
  const task = useAnswers(
    rows,
    query("questions", settings).filter((question) => "mcnemar" in question),
  );
  const [found] = viewsOf("mcnemar", task.answers, query, settings);
  return found ? <p data-value="equal-budget">{found.by_class[0]}</p> : null;
}

function ChooseThreshold(): JSX.Element {
  const { settings, summary, layout, point, change, arrange } = usePanel();
  const { isWeighing } = layout;
  const decision = useQuery("decision");
  const { aim } = settings.goal;
  return (
    <>
      <div class="columns">
        <div class="flow">
          <GoalSentence />
          <ul class="answers" aria-live="polite">
            {decision.recommendations.map(({ model, is_met, text }) => (
              <li key={model} class={is_met ? "" : "unmet"}>
                <b>{settings.models[model]?.name}.</b> <span data-value="answer">{text}</span>
              </li>
            ))}
          </ul>
          {(aim === "max-count" || aim === "max-flagged") && followsGoal(settings) && <EqualBudget />}
          {aim === "cost" && <CellFields param="costs" />}
          {aim === "weighted-accuracy" && !isWeighing && <CellFields param="weights" />}
          {decision.assured && (
            <p class="advice">New cases may fall short of that. To be confident of it: {decision.assured}</p>
          )}
          {canBeAssured(aim) && settings.goal.assure !== null && (
            <p class="quiet">The assurance is one-sided, so a two-sided interval may reach past the bound.</p>
          )}
          {aim === "cost" && !Object.values(summary.conditions.costs).some(Boolean) && (
            <p class="quiet">
              A negative cost is a gain. On the ROC chart, the line of equal cost touches the grey convex hull
              at the cheapest point.
            </p>
          )}
          <Checkbox
            checked={isPrespecified(settings)}
            onChange={(isOn) => change((settings) => withPrespecified(settings, settings.selected, isOn))}
          >
            Pin the threshold {point.threshold}: it was fixed before seeing these data
          </Checkbox>
        </div>
        <Trade canPick />
      </div>
      <Details
        summary="Choose on some rows, and confirm on the others"
        isOpen={summary.conditions.chosen_on ? true : undefined}
      >
        <ChooseOn />
      </Details>
      <Zones />
      <Details
        summary="Weighted accuracy"
        isOpen={isWeighing}
        onToggle={(isWeighing) => arrange({ isWeighing })}
      >
        {isWeighing && (
          <div class="columns">
            <Weights />
            <Slips />
          </div>
        )}
      </Details>
    </>
  );
}
