// The estimation lab: real learners on a feature table.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Learner } from "../core.ts";
import type { Route } from "../route.ts";
import { EXAMPLES } from "../samples/examples.ts";
import { openInExplorer } from "../session/navigation.ts";
import type { Workbench } from "../session/workbench.ts";
import { BROKEN_LINK } from "../stored.ts";
import { FileButton, NumberField, Select, Switch, Tick } from "../ui/controls.tsx";
import { Seed } from "../ui/depth/running.tsx";
import type { Live } from "../ui/live.ts";
import {
  isLabSetup,
  LAB,
  type LabSetup,
  MOST_DEPTH,
  MOST_NEIGHBOURS,
  runExperiment,
  useWork,
} from "./experiments.ts";
import { Training } from "./lab-panels.tsx";
import { Panels } from "./panels.tsx";
import { PresentLink } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { linkedStage, restoredStage } from "./stage-link.ts";
import { useLoaded, useStage } from "./use-stage.ts";

type Data = "measurements" | "rare" | "own";

const DATA: [Data, string][] = [
  ["measurements", EXAMPLES.measurements.title],
  ["rare", EXAMPLES.rare.title],
  ["own", "My own file"],
];
const KINDS: [kind: string, name: string, usual: Learner][] = [
  ["logistic", "logistic regression", "logistic"],
  ["neighbours", "nearest neighbours", { neighbours: 5 }],
  ["tree", "a decision tree", { tree: 4 }],
];
const EXPERIMENTS = [
  ["estimates", "Estimates"],
  ["learning", "Learning curve"],
] as const;

function kindOf(learner: Learner): string {
  return typeof learner === "string" ? learner : (Object.keys(learner)[0] as string);
}

function LearnerFields({
  learner,
  onChange,
}: {
  learner: Learner;
  onChange(learner: Learner): void;
}): JSX.Element {
  const pick = (kind: string): void => onChange(KINDS.find(([name]) => name === kind)?.[2] ?? learner);
  return (
    <span>
      Train{" "}
      <Select
        label="Learner"
        value={kindOf(learner)}
        options={KINDS.map(([kind, name]) => [kind, name])}
        onChange={pick}
      />{" "}
      {learner !== "logistic" &&
        ("tree" in learner ? (
          <>
            of depth{" "}
            <NumberField
              label="Depth"
              value={learner.tree}
              min={1}
              max={MOST_DEPTH}
              isWhole
              onChange={(tree) => onChange({ tree })}
            />
          </>
        ) : (
          <>
            with k ={" "}
            <NumberField
              label="Neighbours"
              value={learner.neighbours}
              min={1}
              max={MOST_NEIGHBOURS}
              isWhole
              onChange={(neighbours) => onChange({ neighbours })}
            />
          </>
        ))}
    </span>
  );
}

/** The learner that is being tried keeps its settings; the others have their usual ones. */
function CrossValidate({
  workbench,
  live,
  learner,
}: {
  workbench: Workbench;
  live: Live;
  learner: Learner;
}): JSX.Element {
  const [kinds, setKinds] = useState(["logistic", "tree"]);
  const learners = KINDS.flatMap(([kind, , usual]) =>
    kinds.includes(kind) ? [kind === kindOf(learner) ? learner : usual] : [],
  );
  const run = useWork(
    async (watch) => {
      const result =
        live.rows && (await runExperiment(live.rows, live.view, { out_of_fold: learners }, watch));
      if (result && "out_of_fold" in result)
        openInExplorer(workbench, [new File([result.out_of_fold], "out-of-fold.csv")], live.summary.positive);
    },
    [JSON.stringify(learners)],
  );
  return (
    <>
      <p class="options">
        <b>Compare learners:</b>
        {KINDS.map(([kind, name]) => (
          <Tick
            key={kind}
            checked={kinds.includes(kind)}
            onChange={(is) => setKinds(is ? [...kinds, kind] : kinds.filter((it) => it !== kind))}
          >
            {name}
          </Tick>
        ))}
        <button type="button" class="primary" disabled={kinds.length === 0} onClick={run.start}>
          Cross-validate and show the ROC curves
        </button>
      </p>
      <Training run={run} />
    </>
  );
}

interface BenchProps {
  workbench: Workbench;
  route: Route;
  data: Data;
}

function Bench({ workbench, route, data, first }: BenchProps & { first: Stage }): JSX.Element {
  const staged = useStage(data, first, { ...first }, route, data !== "measurements");
  const { live } = staged;
  const lab = staged.now.lab as LabSetup;
  const set = (change: Partial<LabSetup>): void => staged.change({ lab: { ...lab, ...change } });
  const chosen = live.findings.estimates?.at(-1);
  return (
    <>
      <p class="options">
        <LearnerFields learner={lab.learner} onChange={(learner) => set({ learner })} />
        <span>
          to find <b>{live.summary.positive_noun}</b> from {live.summary.models.length} features
        </span>
        <Switch
          label="Experiment"
          value={lab.size === null ? "estimates" : "learning"}
          options={EXPERIMENTS}
          onChange={(kind) => set({ size: kind === "learning" ? 4 : null })}
        />
        <Seed live={live} />
      </p>
      <Panels
        live={live}
        staged={staged}
        panels={lab.size === null ? ["designs", "splits", "accuracies", "recalls"] : ["learning"]}
      />
      {lab.size === null && (
        <p class="finding" data-value="estimate" aria-live="polite">
          {chosen?.design === lab.designs.at(-1) ? chosen?.sentence : "\u00a0"}
        </p>
      )}
      <CrossValidate workbench={workbench} live={live} learner={lab.learner} />
    </>
  );
}

function ExampleBench(props: BenchProps & { data: Exclude<Data, "own"> }): JSX.Element | null {
  const { workbench, route, data } = props;
  const first = useLoaded(async () => {
    const start = await stage(data, { lab: { designs: ["training", "holdout"] } });
    const isLinked = (linkedStage(route)?.data ?? data) === data;
    return (
      (isLinked && (await restoredStage(data, start, route, () => workbench.report(BROKEN_LINK)))) || start
    );
  });
  return first ? <Bench {...props} first={first} /> : null;
}

const keys = new WeakMap<object, number>();

function OwnBench(props: BenchProps): JSX.Element {
  const { workbench, route } = props;
  const { open } = workbench.snapshot;
  const own = open?.state.example === null ? open : undefined;
  const lab = linkedStage(route)?.lab;
  if (own && !keys.has(own.explorer)) keys.set(own.explorer, Math.random());
  return (
    <>
      <p class="options">
        <FileButton
          label={own ? "Choose another file" : "Choose a file"}
          onFiles={(files) => workbench.openFiles(files)}
        />
        <span class="quiet">
          {own && <b>{own.previews.map(({ name }) => name).join(", ")}. </b>}
          The numeric columns are the features: at most 50, and 3,000 rows. A row that lacks one is left out.
          Change the label or the columns under Explore, How it was read.
        </span>
      </p>
      {own && (
        <Bench
          key={keys.get(own.explorer)}
          {...props}
          first={{ ...own, view: own.state.view, lab: isLabSetup(lab) ? lab : LAB }}
        />
      )}
    </>
  );
}

export function LabPage({ workbench, route }: { workbench: Workbench; route: Route }): JSX.Element {
  const [data, setData] = useState(
    DATA.find(([name]) => name === linkedStage(route)?.data)?.[0] ?? "measurements",
  );
  const props = { workbench, route, data };
  return (
    <article class="lesson lab">
      <nav aria-label="Lab">
        <span class="title">
          Estimation lab. Features are scaled on the training rows alone; a row is flagged from a probability
          of 0.5.
        </span>
        <Select label="Data" value={data} options={DATA} onChange={setData} />
        <PresentLink route={route} />
      </nav>
      {data === "own" ? <OwnBench {...props} /> : <ExampleBench key={data} {...props} data={data} />}
      {data !== "own" && <p class="quiet">{EXAMPLES[data].about}</p>}
    </article>
  );
}
