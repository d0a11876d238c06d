import type { JSX } from "preact";
import { followsGoal, isPrespecified, withPrespecified } from "../state/thresholds.ts";
import { Checkbox } from "../widgets/controls.tsx";
import { Details } from "../widgets/details.tsx";
import { usePanel, useQuery } from "../widgets/panel-context.tsx";
import { useAnswers, viewsOf } from "../widgets/use-answers.ts";
import { ChooseOn } from "./filters.tsx";
import { canBeAssured, GoalSentence } from "./goal.tsx";

import { CellFields } from "./weights.tsx";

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

export function ChooseThreshold(): JSX.Element {
  const { settings, summary, layout, point, change } = usePanel();
  const decision = useQuery("decision");
  const { aim } = settings.goal;
  const param = aim === "cost" ? "costs" : aim === "weighted-accuracy" && !layout.isWeighing && "weights";
  return (
    <div class="choosing">
      <div class="flow">
        <GoalSentence />
        <div class="more">
          <Checkbox
            checked={isPrespecified(settings)}
            onChange={(isOn) => change((settings) => withPrespecified(settings, settings.selected, isOn))}
          >
            Pin the threshold {point.threshold}: it was fixed before seeing these data
          </Checkbox>
          <Details
            summary="Choose on some rows, and confirm on the others"
            isOpen={summary.conditions.chosen_on !== null}
          >
            <ChooseOn />
          </Details>
        </div>
      </div>
      {param && (
        <div class="flow">
          <CellFields param={param} />
        </div>
      )}
      <div class="flow">
        <ul class="answers" aria-live="polite">
          {decision.recommendations.map(({ model, is_met, text }) => (
            <li key={model} class={is_met ? "" : "unmet"}>
              <b>{settings.models[model]?.name}.</b> <span data-value="answer">{text}</span>
            </li>
          ))}
        </ul>
        {(aim === "max-count" || aim === "max-flagged") && followsGoal(settings) && <EqualBudget />}
        {decision.assured && (
          <p class="quiet">New cases may fall short of that. To be confident of it: {decision.assured}</p>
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
      </div>
    </div>
  );
}
