import type { JSX } from "preact";
import type { Sandbox } from "../../core/core.ts";
import { Button, Switch } from "../../widgets/controls.tsx";
import { Range } from "../../widgets/range.tsx";
import { SLIDERS } from "./sandbox-settings.ts";
import { drawSandbox } from "./stage.ts";
import { useStaged } from "./use-stage.ts";

const SAMPLES = { random: "Random", ideal: "Ideal" };

export function SandboxControls(): JSX.Element {
  const { now, setNow, dials } = useStaged();
  const sandbox = now.sandbox as Sandbox;
  const onChange = (sandbox: Sandbox): void => setNow({ ...drawSandbox(sandbox), settings: now.settings });
  return (
    <section class={dials ? "dials few" : "card dials spread"}>
      {!dials && <h2>Two simulated models</h2>}
      {SLIDERS.filter(([key]) => dials?.includes(key) ?? true).map(([key, label, stops, shown]) => (
        <label key={key} for={key}>
          <span>{label}</span>
          <b aria-hidden="true">{shown(sandbox[key])}</b>
          <Range
            id={key}
            max={stops.length - 1}
            value={stops.findIndex((stop) => stop >= sandbox[key])}
            aria-valuetext={shown(sandbox[key])}
            onChange={(stop) => onChange({ ...sandbox, [key]: stops[stop] })}
          />
        </label>
      ))}
      <p class="options">
        {!dials && (
          <Switch
            label="Sample"
            value={sandbox.seed ? "random" : "ideal"}
            options={SAMPLES}
            onChange={(kind) => onChange({ ...sandbox, seed: kind === "ideal" ? 0 : 1 })}
          />
        )}
        {sandbox.seed > 0 && (
          <Button onClick={() => onChange({ ...sandbox, seed: sandbox.seed + 1 })}>New sample</Button>
        )}
      </p>
    </section>
  );
}
