// The controls that all resampling shares.
import type { JSX } from "preact";
import { NumberField } from "../controls.tsx";
import type { Run } from "../later.ts";
import type { Live } from "../live.ts";
import { Progress } from "../notices.tsx";

/** Its button, its progress, or why it cannot be done. Nothing once it has an outcome. */
export function Running({ run, action }: { run: Run; action: string }): JSX.Element | null {
  if (run.outcome) return null;
  if (run.refusal) return <p class="unmet">Not resampled, because {run.refusal}.</p>;
  if (run.share !== undefined) return <Progress text="Resampling" share={run.share} onCancel={run.cancel} />;
  return (
    <p>
      <button type="button" class="primary" onClick={run.start}>
        {action}
      </button>
    </p>
  );
}

export function Seed({ live }: { live: Live }): JSX.Element {
  const onChange = (seed: number): void => live.change((view) => ({ ...view, plan: { ...view.plan, seed } }));
  return (
    <span>
      seed{" "}
      <NumberField
        label="Seed"
        value={live.view.plan.seed}
        min={0}
        max={999_999_999}
        isWhole
        onChange={onChange}
      />
    </span>
  );
}
