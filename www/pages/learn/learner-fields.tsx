import type { JSX } from "preact";
import type { Learner } from "../../core/core.ts";
import { Select } from "../../widgets/controls.tsx";
import { NumberField } from "../../widgets/fields.tsx";
import { Range } from "../../widgets/range.tsx";
import { boundsOf, KINDS, LEARNERS, learnerOf, partsOf } from "./learners.ts";

interface Props {
  learner: Learner;
  /** Only two features can be expanded into a polynomial. */
  hasDegree?: boolean;
  onChange(learner: Learner): void;
}

export function LearnerFields({ learner, hasDegree, onChange }: Props): JSX.Element {
  const [kind, values] = partsOf(learner);
  const options = KINDS.map((kind) => [kind, LEARNERS[kind].name] as const);
  return (
    <span class="options learner">
      <Select label="Learner" value={kind} options={options} onChange={(kind) => onChange(learnerOf(kind))} />
      {LEARNERS[kind].dials.map((dial, at) => {
        const [{ label, stops }, value = 0] = [dial, values[at]];
        const set = (value = 0): void => onChange(learnerOf(kind, values.with(at, value)));
        return (
          (hasDegree || label !== "Degree") && (
            <span key={label} class="dial">
              {label}
              <Range
                aria-label={`${label} slider`}
                aria-valuetext={String(value)}
                max={stops.length - 1}
                value={stops.findIndex((stop) => stop >= value)}
                onChange={(stop) => set(stops[stop])}
              />
              <NumberField label={label} value={value} bounds={boundsOf(dial)} onChange={set} />
            </span>
          )
        );
      })}
    </span>
  );
}
