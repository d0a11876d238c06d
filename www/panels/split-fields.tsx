import type { JSX } from "preact";
import { DEFAULT_FOLDS, DEFAULT_REPEATS, FOLDS, REPEATS, SHARE, type SplitPlan } from "../core/core.ts";
import { binding, Checkbox, Select } from "../widgets/controls.tsx";
import { NumberField, PercentField } from "../widgets/fields.tsx";
import { usePanel } from "../widgets/panel-context.tsx";
import { Seed } from "../widgets/progress.tsx";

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

/** These fields say how a validation splits the rows. */
export function SplitFields(): JSX.Element {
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
