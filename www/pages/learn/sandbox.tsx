import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Sandbox } from "../../core/core.ts";
import { Button, Switch } from "../../widgets/controls.tsx";
import { SLIDERS } from "./sandbox-settings.ts";
import { drawSandbox } from "./stage.ts";
import { type Staged, Stages } from "./use-stage.ts";

const SAMPLES = [
  ["random", "Random"],
  ["ideal", "Ideal"],
] as const;

export function SandboxControls(): JSX.Element {
  const { now, setNow } = useContext(Stages) as Staged;
  const sandbox = now.sandbox as Sandbox;
  const onChange = (sandbox: Sandbox): void => setNow({ ...drawSandbox(sandbox), settings: now.settings });
  return (
    <section class="card dials">
      <h2>Two simulated models</h2>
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
          <Button onClick={() => onChange({ ...sandbox, seed: sandbox.seed + 1 })}>New sample</Button>
        )}
      </p>
    </section>
  );
}
