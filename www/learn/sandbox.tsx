import type { JSX } from "preact";
import type { Sandbox } from "../core.ts";
import { isAmong, isObject, isWhole } from "../stored.ts";
import { Switch } from "../ui/controls.tsx";

const tenths = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, at) => (from + at) / 10);
const oneDecimal = (value: number): string => value.toFixed(1);

const SLIDERS: [key: keyof Sandbox, label: string, stops: number[], shown: (value: number) => string][] = [
  ["separation_a", "Separation of A", tenths(0, 50), oneDecimal],
  ["spread_a", "Spread of A", tenths(2, 30), oneDecimal],
  ["separation_b", "Separation of B", tenths(0, 50), oneDecimal],
  ["spread_b", "Spread of B", tenths(2, 30), oneDecimal],
  [
    "prevalence",
    "Prevalence",
    [0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, ...tenths(2, 9)],
    (value) => value.toLocaleString("en", { style: "percent" }),
  ],
  [
    "rows",
    "Sample size",
    [20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10000],
    (value) => value.toLocaleString("en"),
  ],
];

const SAMPLES = [
  ["random", "Random"],
  ["ideal", "Ideal"],
] as const;

export function isSandbox(value: unknown): value is Sandbox {
  return (
    isObject(value) &&
    isWhole(value.seed, 0, 1e9) &&
    SLIDERS.every(([key, , stops]) => isAmong(stops, value[key]))
  );
}

export function SandboxControls({
  sandbox,
  onChange,
}: {
  sandbox: Sandbox;
  onChange(sandbox: Sandbox): void;
}): JSX.Element {
  return (
    <section class="card dials">
      <h2>Two made-up models</h2>
      {SLIDERS.map(([key, label, stops, shown]) => (
        <label key={key}>
          <span>{label}</span>
          <b aria-hidden="true">{shown(sandbox[key])}</b>
          <input
            type="range"
            min={0}
            max={stops.length - 1}
            value={stops.findIndex((stop) => stop >= sandbox[key])}
            aria-valuetext={shown(sandbox[key])}
            onInput={({ currentTarget }) =>
              onChange({ ...sandbox, [key]: stops[currentTarget.valueAsNumber] })
            }
          />
        </label>
      ))}
      <p class="options">
        <Switch
          label="Sample"
          value={sandbox.seed ? "random" : "ideal"}
          options={SAMPLES}
          onChange={(kind) => onChange({ ...sandbox, seed: kind === "ideal" ? 0 : 1 })}
        />
        {sandbox.seed > 0 && (
          <button type="button" onClick={() => onChange({ ...sandbox, seed: sandbox.seed + 1 })}>
            Draw again
          </button>
        )}
      </p>
    </section>
  );
}
