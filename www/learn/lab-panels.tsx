// The lab's panels, which its lessons share.
import type { JSX } from "preact";
import type { Design } from "../core.ts";
import { Chart } from "../ui/chart.tsx";
import type { Live } from "../ui/live.ts";
import { Progress } from "../ui/notices.tsx";
import { DESIGNS, type LabRun, type LabSetup } from "./experiments.ts";

export function Designs({
  offered,
  lab,
  onChange,
}: {
  offered?: Design[];
  lab: LabSetup;
  onChange(lab: LabSetup): void;
}): JSX.Element {
  const chosen = lab.designs.at(-1) as Design;
  const pick = (design: Design): void =>
    onChange({ ...lab, designs: [...lab.designs.filter((it) => it !== design), design] });
  return (
    <p class="options presets">
      {(offered ?? (Object.keys(DESIGNS) as Design[])).map((design) => (
        <button key={design} type="button" aria-pressed={design === chosen} onClick={() => pick(design)}>
          {DESIGNS[design][0]}
        </button>
      ))}
      <span class="quiet">{DESIGNS[chosen][1]}</span>
    </p>
  );
}

export function Training({ run }: { run: LabRun }): JSX.Element | null {
  if (run.refusal) return <p class="unmet">Nothing was trained, because {run.refusal}.</p>;
  if (run.isCancelled) {
    return (
      <p>
        <button type="button" class="primary" onClick={run.start}>
          Go on training
        </button>
      </p>
    );
  }
  return run.share === undefined ? null : (
    <div class="toast">
      <Progress text="Training" share={run.share} onCancel={run.cancel} />
    </div>
  );
}

const TITLES = {
  splits: "Which rows go where",
  accuracies: "Estimates of accuracy",
  recalls: "Estimates of recall",
};

export function LabChart({ live, chart }: { live: Live; chart: keyof typeof TITLES }): JSX.Element {
  const { estimates = [] } = live.findings;
  const chosen = estimates.at(-1);
  const words =
    chart === "splits"
      ? `${chosen ? DESIGNS[chosen.design][1] : ""} Positive rows tested in each split: ${chosen?.tested_positives.join(", ") ?? "none yet"}.`
      : estimates.map(({ sentence }) => sentence).join(" ");
  return (
    <section class="card">
      <h2>
        {TITLES[chart]} {chart === "splits" && <small>numbered by repeat</small>}
      </h2>
      <Chart live={live} chart={chart} class="wide-chart" label={`${TITLES[chart]}. ${words}`} />
    </section>
  );
}

export function Learning({
  live,
  size,
  onSize,
}: {
  live: Live;
  size: number;
  onSize(size: number): void;
}): JSX.Element {
  const { learning = [] } = live.findings;
  const sentence = (learning[size] ?? learning.at(-1))?.sentence;
  return (
    <section class="card learning">
      <h2>
        Learning curve <small>mean of 20 random splits; shaded from lowest to highest</small>
      </h2>
      <Chart
        live={live}
        chart={{ learning: size }}
        class="wide-chart"
        label={`Learning curve. ${learning.map((point) => point.sentence).join(" ")}`}
      />
      <p class="options">
        <input
          type="range"
          aria-label="Training size"
          aria-valuetext={sentence}
          min={0}
          max={Math.max(learning.length - 1, size)}
          value={size}
          onInput={({ currentTarget }) => onSize(currentTarget.valueAsNumber)}
        />
        <span data-value="learning">{sentence}</span>
      </p>
    </section>
  );
}
