// "Will it hold?": the goal's choice, repeated on training rows and judged on the rest.
import type { JSX } from "preact";
import type { Balance, Method, Plan } from "../../core.ts";
import { Chart } from "../chart.tsx";
import { DataTable, NumberField, PercentField, percentText, Select, Tick } from "../controls.tsx";
import type { Run } from "../later.ts";
import type { Live } from "../live.ts";
import { GoalSentence, useDecision } from "./goal.tsx";
import { Running, Seed } from "./running.tsx";

/** With the number of repeats that each starts from. */
const METHODS: [Method, string, number | null][] = [
  ["bootstrap", "the bootstrap, out of bag", 2000],
  ["holdout", "one holdout", null],
  ["subsample", "random subsampling", 200],
  ["kfold", "k-fold", 1],
];

const BALANCES: [Balance | "", string][] = [
  ["", "classes as they are"],
  ["over", "oversample the rarer class"],
  ["under", "undersample the commoner class"],
];

function PlanFields({ live }: { live: Live }): JSX.Element {
  const { plan, selected } = live.view;
  const set = (change: Partial<Plan>): void =>
    live.change((view) => ({ ...view, plan: { ...view.plan, ...change } }));
  const hasFolds = plan.method === "kfold" && (live.summary.models[selected]?.folds ?? 0) > 1;
  const usesOwn = hasFolds && plan.folds === null;
  const repeats = usesOwn ? null : METHODS.find(([method]) => method === plan.method)?.[2];
  return (
    <p class="options">
      <span>
        Test by{" "}
        <Select
          label="Method"
          value={plan.method}
          options={METHODS.map(([method, text]) => [method, text])}
          onChange={(method) => set({ method, repeats: null })}
        />
      </span>
      {hasFolds && (
        <Tick checked={usesOwn} onChange={(is) => set({ folds: is ? null : 5 })}>
          the file's own folds
        </Tick>
      )}
      {plan.method === "kfold" && !usesOwn && (
        <span>
          <NumberField
            label="Folds"
            value={plan.folds ?? 5}
            min={2}
            max={1000}
            isWhole
            onChange={(folds) => set({ folds })}
          />{" "}
          folds
        </span>
      )}
      {(plan.method === "holdout" || plan.method === "subsample") && (
        <span>
          <PercentField
            label="Training share"
            value={plan.train_share}
            min={1}
            max={99}
            onChange={(train_share) => set({ train_share })}
          />{" "}
          train
        </span>
      )}
      {repeats && (
        <span>
          <NumberField
            label="Repeats"
            value={plan.repeats ?? repeats}
            min={1}
            max={100_000}
            isWhole
            onChange={(repeats) => set({ repeats })}
          />{" "}
          times
        </span>
      )}
      {!usesOwn && (
        <Tick checked={plan.stratify} onChange={(stratify) => set({ stratify })}>
          stratified
        </Tick>
      )}
      <Select
        label="Balance of the training part"
        value={plan.balance ?? ""}
        options={BALANCES}
        onChange={(balance) => set({ balance: balance || null })}
      />
      <Seed live={live} />
    </p>
  );
}

export function Hold({ live, run }: { live: Live; run: Run }): JSX.Element {
  const found = run.outcome && "validation" in run.outcome ? run.outcome.validation : undefined;
  const answer = useDecision(live).answers.find(({ model }) => model === live.view.selected);
  return (
    <div class="columns">
      <div class="flow">
        <GoalSentence live={live} />
        <PlanFields live={live} />
        <p class={answer?.is_met ? "" : "unmet"}>{answer?.text}</p>
        <Running run={run} action="Test the choice" />
        <p class="finding" data-value="validation" aria-live="polite">
          {found?.sentences.join(" ")}
        </p>
        <p class="quiet">
          A score file cannot retrain a model: only the threshold is chosen again.{" "}
          {found && `By ${found.method}. The bar on the score axis shows where the choices fell.`}
        </p>
      </div>
      {found && (
        <div class="flow">
          <Chart
            live={live}
            chart="held_out"
            class="wide-chart"
            label={`Apparent and held-out values. ${found.sentences[0]}`}
          />
          <DataTable
            label="Apparent and held-out values"
            headings={["Measure", "Apparent", "Held out", `Middle ${percentText(live.view.level)}%`]}
            rows={found.measures.map((it) => [it.name, it.apparent.text, it.held_out.text, it.middle_text])}
          />
        </div>
      )}
    </div>
  );
}
