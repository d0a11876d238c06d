// Weighted accuracy: four weights, the presets, and the common slips.
import type { JSX } from "preact";
import type { Cells } from "../../core.ts";
import { CELLS, withStakes } from "../../state.ts";
import { NumberField } from "../controls.tsx";
import type { Live } from "../live.ts";
import { CELL_WORDS } from "../matrix.tsx";

interface CellsProps {
  /** Such as "Weight". */
  noun: string;
  values: Cells<number>;
  presets: [string, Cells<number>][];
  min?: number;
  onChange(values: Cells<number>): void;
}

/** A number for each cell, laid out as the matrix is. */
export function CellFields({ noun, values, presets, min, onChange }: CellsProps): JSX.Element {
  return (
    <>
      <p class="options presets">
        {presets.map(([name, preset]) => (
          <button
            key={name}
            type="button"
            aria-pressed={CELLS.every((cell) => preset[cell] === values[cell])}
            onClick={() => onChange(preset)}
          >
            {name}
          </button>
        ))}
      </p>
      <div class="cell-fields">
        {CELLS.map((cell) => (
          <span key={cell} class={cell}>
            <span>
              {CELL_WORDS[cell]} <b>{cell.toUpperCase()}</b>
            </span>
            <NumberField
              label={`${noun} of ${cell.toUpperCase()}`}
              value={values[cell]}
              min={min}
              onChange={(value) => onChange({ ...values, [cell]: value })}
            />
          </span>
        ))}
      </div>
    </>
  );
}

export function WeightFields({ live }: { live: Live }): JSX.Element {
  return (
    <CellFields
      noun="Weight"
      values={live.view.stakes.weights as Cells<number>}
      presets={live.explorer.weights(live.view).presets}
      min={0}
      onChange={(weights) => live.change((view) => withStakes(view, { weights }))}
    />
  );
}

export function Weights({ live }: { live: Live }): JSX.Element {
  const metric = live.point.metrics.find(({ metric }) => metric === "weighted_accuracy");
  const fraction = (text = ""): JSX.Element => (
    <span class="fraction">
      {text.split(" / ").map((side, at) => (
        <span key={at}>
          {at > 0 && <span class="unseen">over</span>}
          {side.slice(1, -1)}
        </span>
      ))}
    </span>
  );
  return (
    <section class="card weights">
      <h2>A weight for each cell</h2>
      <WeightFields live={live} />
      <p class="equation">{fraction(metric?.formula)}</p>
      <p class="equation">
        = {fraction(metric?.worked)} ={" "}
        <b data-value="weighted">{metric?.value ?? `undefined: ${metric?.note}`}</b>
      </p>
    </section>
  );
}

export function Slips({ live }: { live: Live }): JSX.Element {
  return (
    <section class="card slips">
      <h2>Common slips, at this threshold</h2>
      <table class="data">
        <thead>
          <tr>
            <th scope="col">Wrong</th>
            <th scope="col">gives</th>
            <th scope="col">Right</th>
            <th scope="col">gives</th>
          </tr>
        </thead>
        <tbody>
          {live.explorer.weights(live.view).slips.map((slip) => (
            <tr key={slip.id}>
              <td>{slip.claim}</td>
              <td class="wrong">{slip.gives}</td>
              <td>{slip.correction}</td>
              <td>
                <b>{slip.right}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
