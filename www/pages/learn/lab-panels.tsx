// The lab and its lessons share these panels.

import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { type ChartName, DESIGNS, type Design } from "../../core/core.ts";
import { titleOf } from "../../panels/curves.tsx";
import { Chart } from "../../widgets/chart.tsx";
import type { ChartPick } from "../../widgets/chart-pointer.ts";
import { Button, PrimaryButton } from "../../widgets/controls.tsx";
import { useViews } from "../../widgets/panel-context.tsx";
import { Progress } from "../../widgets/progress.tsx";
import { Range } from "../../widgets/range.tsx";
import type { Answers } from "../../widgets/use-answers.ts";
import { LAB, type LabSetup } from "./experiments.ts";
import { Stages, useStaged } from "./use-stage.ts";

const WORDS = new Map(DESIGNS);

export function useLab(): [LabSetup, (change: Partial<LabSetup>) => void] {
  const { now, setNow } = useStaged();
  const { lab = LAB } = now;
  return [lab, (change) => setNow({ ...now, lab: { ...lab, ...change } })];
}

export function Designs(): JSX.Element {
  const [{ designs }, setLab] = useLab();
  const chosen = designs.at(-1) as Design;
  const pick = (design: Design): void =>
    setLab({ designs: [...designs.filter((other) => other !== design), design] });
  return (
    <p class="options presets">
      {(useContext(Stages)?.designs ?? [...WORDS.keys()]).map((design) => (
        <Button key={design} aria-pressed={design === chosen} onClick={() => pick(design)}>
          {WORDS.get(design)?.[0]}
        </Button>
      ))}
      <span class="quiet">{WORDS.get(chosen)?.[1]}</span>
    </p>
  );
}

export function Training({ task }: { task?: Omit<Answers, "answers" | "key"> }): JSX.Element | null {
  if (task?.refusal) return <p class="unmet">Nothing was trained, because {task.refusal}.</p>;
  if (!task || task.isDone) return null;
  return task.share === undefined ? (
    <p>
      <PrimaryButton onClick={task.start}>Continue training</PrimaryButton>
    </p>
  ) : (
    <div class="toast">
      <Progress text="Training" share={task.share} onCancel={task.cancel} />
    </div>
  );
}

export function LabChart({ chart }: { chart: ChartName }): JSX.Element {
  const [estimates, [{ designs }]] = [useViews("lab"), useLab()];
  const chosen = estimates[designs.length - 1];
  const splits = `${WORDS.get(designs.at(-1) as Design)?.[1]} Positive rows tested in each split: ${chosen?.tested_positives.join(", ") ?? "none yet"}.`;
  const words = chart === "splits" ? splits : estimates.flatMap(({ sentences }) => sentences).join(" ");
  return (
    <section class={`card lab-chart ${chart}`}>
      <h2>
        {titleOf(chart)} {chart === "splits" && <small>numbered by repeat</small>}
      </h2>
      <Chart chart={chart} class="wide-chart" label={`${titleOf(chart)}. ${words}`} />
    </section>
  );
}

export function LearningCurve(): JSX.Element {
  const [lab, setLab] = useLab();
  const [size, { sentences = [], sizes = [] } = {}] = [lab.size ?? 0, useViews("lab")[0]];
  const onPick = ({ at: [rows] }: ChartPick): void => {
    const gaps = sizes.map((size) => Math.abs(size - rows));
    if (gaps.length > 0) setLab({ size: gaps.indexOf(Math.min(...gaps)) });
  };
  const sentence = sentences[size] ?? sentences.at(-1);
  const label = `Learning curve. ${sentences.join(" ")}`;
  return (
    <section class="card learning">
      <h2>
        Learning curve <small>mean of 20 random splits; the shading shows their range</small>
      </h2>
      <Chart chart="learning" index={size} class="wide-chart" onPick={onPick} label={label} />
      <p class="options">
        <Range
          aria-label="Training size"
          aria-valuetext={sentence}
          max={Math.max(sentences.length - 1, size)}
          value={size}
          onChange={(size) => setLab({ size })}
        />
        <span data-value="learning">{sentence}</span>
      </p>
    </section>
  );
}
