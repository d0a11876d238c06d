import type { JSX } from "preact";
import { DEFAULT_FOLDS, DEFAULT_REPEATS, FOLDS, REPEATS, SHARE, type SplitPlan } from "../core/core.ts";
import { followsGoal, isPrespecified } from "../state/thresholds.ts";
import { Chart } from "../widgets/chart.tsx";
import { binding, Checkbox, Details, Select } from "../widgets/controls.tsx";
import { NumberField, PercentField, percentText } from "../widgets/fields.tsx";
import { usePanel, useQuery, useViews } from "../widgets/panel-context.tsx";
import { Pending } from "../widgets/pending.tsx";
import { Seed } from "../widgets/progress.tsx";
import { RecordTable } from "../widgets/table.tsx";
import { GoalSentence } from "./goal.tsx";
import type { Panel } from "./panel.ts";
import { SampleSize } from "./sample-size.tsx";

const METHODS = {
  bootstrap: "the bootstrap, out of bag",
  holdout: "one holdout",
  subsample: "random subsampling",
  kfold: "k-fold",
};

const BALANCES = {
  "": "classes as they are",
  over: "oversample the minority class",
  under: "undersample the majority class",
};

function PlanFields(): JSX.Element {
  const { settings, summary, setOwn } = usePanel();
  const [{ selected }, plan] = [settings, settings.analyses.validation];
  const set = (part: Partial<SplitPlan>): void => setOwn("validation", part);
  const hasFolds = plan.method === "kfold" && (summary.models[selected]?.folds ?? 0) > 1;
  const usesOwn = hasFolds && plan.folds === null;
  const repeats = usesOwn ? null : DEFAULT_REPEATS.find(([method]) => method === plan.method)?.[1];
  const shown = { ...plan, folds: plan.folds ?? DEFAULT_FOLDS, repeats: plan.repeats ?? repeats ?? 1 };
  const bind = binding(shown, set);
  return (
    <p class="options">
      <span>
        Test by{" "}
        <Select
          label="Method"
          value={plan.method}
          options={METHODS}
          onChange={(method) => set({ method, repeats: null })}
        />
      </span>
      {hasFolds && (
        <Checkbox checked={usesOwn} onChange={(isOn) => set({ folds: isOn ? null : DEFAULT_FOLDS })}>
          the file's own folds
        </Checkbox>
      )}
      {plan.method === "kfold" && !usesOwn && (
        <span>
          <NumberField label="Folds" bounds={FOLDS} {...bind("folds")} /> folds
        </span>
      )}
      {(plan.method === "holdout" || plan.method === "subsample") && (
        <span>
          <PercentField label="Training share" bounds={SHARE} {...bind("train_share")} /> train
        </span>
      )}
      {repeats && (
        <span>
          <NumberField label="Repeats" bounds={REPEATS} {...bind("repeats")} /> times
        </span>
      )}
      {!usesOwn && (
        <Checkbox checked={plan.stratify} onChange={(stratify) => set({ stratify })}>
          stratified
        </Checkbox>
      )}
      <Select
        label="Balance of the training rows"
        value={plan.balance ?? ""}
        options={BALANCES}
        onChange={(balance) => set({ balance: balance || null })}
      />
      <Seed />
    </p>
  );
}

export const VALIDATE: Panel = {
  tab: "Validate",
  Content: () => (
    <>
      <Validate />
      <SampleSize />
    </>
  ),
  analyses: (_, isQuick) => ({ validation: isQuick, sample_size: true }),
};

/** The goal's choice of a threshold is repeated on training rows, and judged on the held-out rows. */
function Validate(): JSX.Element {
  const { query, settings, point, tasks } = usePanel();
  const question = query("questions", settings).find((question) => "validation" in question)?.validation;
  const isFixed = question?.fixed_step !== null;
  const [found] = useViews("validation");
  const label = "Apparent and held-out values";
  const central = `Middle ${percentText(settings.level)}%`;
  const columns = { name: "Measure", apparent: "Apparent", held_out: "Held out", central };
  const answer = useQuery("decision").recommendations.find(({ model }) => model === settings.selected);
  return (
    <div class="columns">
      <div class="flow">
        <h2>
          Will{" "}
          {followsGoal(settings)
            ? "this goal"
            : `${isFixed ? "the threshold" : "the choice of"} ${point.threshold}`}{" "}
          hold on new cases?
        </h2>
        <Pending task={tasks?.validation} action="Validate it" refused="It cannot be validated">
          <p class="finding" data-value="validation" aria-live="polite">
            {found?.sentences.join(" ")}
          </p>
        </Pending>
        {isFixed && !followsGoal(settings) && !isPrespecified(settings) && (
          <p class="quiet">Choose a goal to validate the choice of a threshold too.</p>
        )}
        <GoalSentence />
        {(followsGoal(settings) || isPrespecified(settings)) && (
          <p class={answer?.is_met ? "quiet" : "unmet"}>{answer?.text}</p>
        )}
        <Details summary="Settings and method">
          <PlanFields />
          <p class="quiet">
            A file of scores cannot retrain a model, so only the threshold is validated.{" "}
            {found && `The method is ${found.method}.`}
          </p>
        </Details>
      </div>
      {found && (
        <div class="flow">
          <Chart chart="held_out" class="wide-chart" label={`${label}. ${found.thresholds}`} />
          <RecordTable label={label} records={found.rows} columns={columns} />
        </div>
      )}
    </div>
  );
}
