import type { JSX } from "preact";
import type { Learner } from "../../core/core.ts";
import { Select } from "../../widgets/controls.tsx";
import { NumberField } from "../../widgets/fields.tsx";
import { boundsOf, KINDS, LEARNERS, learnerOf, partsOf } from "./learners.ts";

interface Props {
  learner: Learner;
  /** Only two features can be expanded into a polynomial. */
  hasDegree?: boolean;
  onChange(learner: Learner): void;
}

export function LearnerFields({ learner, hasDegree, onChange }: Props): JSX.Element {
  const [kind, values] = partsOf(learner);
  const options = KINDS.map((it) => [it, LEARNERS[it].name] as const);
  return (
    <span class="options learner">
      <Select label="Learner" value={kind} options={options} onChange={(it) => onChange(learnerOf(it))} />
      {LEARNERS[kind].dials.map((dial, at) => {
        const [{ label, stops }, value = 0] = [dial, values[at]];
        const set = (value = 0): void => onChange(learnerOf(kind, values.with(at, value)));
        return (
          (hasDegree || label !== "Degree") && (
            <span key={label} class="dial">
              {label}
              <input
                type="range"
                aria-label={`${label} slider`}
                aria-valuetext={String(value)}
                min={0}
                max={stops.length - 1}
                value={stops.findIndex((stop) => stop >= value)}
                onInput={({ currentTarget }) => set(stops[currentTarget.valueAsNumber])}
              />
              <NumberField label={label} value={value} bounds={boundsOf(dial)} onChange={set} />
            </span>
          )
        );
      })}
    </span>
  );
}
