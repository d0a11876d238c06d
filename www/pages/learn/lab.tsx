import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { explained, inputError } from "../../core/core.ts";
import { EXAMPLES } from "../../samples/examples.ts";
import { answerAll, type Watch } from "../../session/answers.ts";
import { openInExplorer } from "../../session/inputs.ts";
import { type Open, type Plan, storedOf } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { OUT_OF_FOLD } from "../../state/linked-files.ts";
import { fromStoredSettings } from "../../state/stored-settings.ts";
import { Checkbox, PrimaryButton, Select, Switch } from "../../widgets/controls.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Seed } from "../../widgets/progress.tsx";
import { Range } from "../../widgets/range.tsx";
import { refusalOf, viewsOf } from "../../widgets/use-answers.ts";
import { useAsync, useLoaded } from "../../widgets/use-async.ts";
import { isLabSetup, LAB } from "./experiments.ts";
import { useKeys } from "./keys.ts";
import { Training, useLab } from "./lab-panels.tsx";
import { LearnerFields } from "./learner-fields.tsx";
import { KINDS, LEARNERS, learnerOf, partsOf } from "./learners.ts";
import { FilePicker, ownFiles } from "./own-file.tsx";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { PageNav, setPresenting } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { linkedStage, type PageProps, restoredStage } from "./stage-link.ts";
import { useStage } from "./use-stage.ts";

const DATA = { measurements: EXAMPLES.measurements.title, rare: EXAMPLES.rare.title, own: "My own file" };
type Data = keyof typeof DATA;

const EXPERIMENTS = { estimates: "Estimates", learning: "Learning curve" };

/** The lab's scores take the place of the open analysis, which the lab needs again when the user comes back. */
const replaced = new WeakMap<File, [File[], Plan] | undefined>();

function originOf(open: Open): [File[], Plan] | undefined {
  const file = open.loaded.files[0] as File;
  return replaced.has(file) ? replaced.get(file) : [open.loaded.files, storedOf(open)];
}

/** The selected learner keeps its settings, and the others use their defaults. */
function CrossValidate({ store }: { store: Store }): JSX.Element {
  const [{ rows, query, settings, summary }, [{ learner }]] = [usePanel(), useLab()];
  const [kinds, setKinds] = useState(["polynomial", "tree"]);
  const ticked = KINDS.filter((kind) => kinds.includes(kind));
  const learners = ticked.map((kind) => (kind === partsOf(learner)[0] ? learner : learnerOf(kind)));
  const question = { lab: { experiment: { out_of_fold: learners }, seed: settings.seed } };
  const work = async (watch: Watch): Promise<void> => {
    const answers = rows ? await answerAll(rows, [question], watch) : [];
    const [scores] = viewsOf("lab", answers, query, settings);
    if (watch.signal.aborted) return;
    if (!scores) throw inputError("", refusalOf(answers) ?? "", "");
    const file = new File([scores.csv], OUT_OF_FOLD);
    replaced.set(file, store.open && originOf(store.open));
    openInExplorer(store, [file], summary.positive);
  };
  const { error, share, start, cancel } = useAsync(work, [JSON.stringify(question)], false);
  const refusal = error ? explained(error).message : undefined;
  const tick = (kind: string, isOn: boolean): void =>
    setKinds(isOn ? [...kinds, kind] : kinds.filter((other) => other !== kind));
  return (
    <>
      <p class="options">
        <b>Compare learners:</b>
        {KINDS.map((kind) => (
          <Checkbox key={kind} checked={kinds.includes(kind)} onChange={(isOn) => tick(kind, isOn)}>
            {LEARNERS[kind].name}
          </Checkbox>
        ))}
        <PrimaryButton disabled={kinds.length === 0} onClick={start}>
          Cross-validate and show the ROC curves
        </PrimaryButton>
      </p>
      <Training task={{ share, start, cancel, refusal, isDone: share === undefined }} />
    </>
  );
}

function Bench({ store }: { store: Store }): JSX.Element {
  const [{ summary, settings, setOwn }, [lab, setLab]] = [usePanel(), useLab()];
  const chosen = useViews("lab")[lab.designs.length - 1];
  const { threshold } = settings.analyses.lab;
  const panels = lab.size === null ? ["designs", "splits", "accuracies", "recalls"] : ["learning"];
  return (
    <>
      <p class="options">
        Train <LearnerFields learner={lab.learner} onChange={(learner) => setLab({ learner })} />
        <span>
          to predict <b>{summary.positive_noun}</b> from {summary.models.length}{" "}
          {summary.models.length === 1 ? "feature" : "features"}
        </span>
        <Switch
          label="Experiment"
          value={lab.size === null ? "estimates" : "learning"}
          options={EXPERIMENTS}
          onChange={(kind) => setLab({ size: kind === "learning" ? 4 : null })}
        />
        <Seed />
        <label class="dial" for="lab-threshold">
          Threshold
          <Range
            id="lab-threshold"
            max={1}
            step={0.01}
            value={threshold}
            onChange={(threshold) => setOwn("lab", { threshold })}
          />
          <b aria-hidden="true">{threshold.toFixed(2)}</b>
        </label>
      </p>
      <LessonPanels names={panels} />
      {lab.size === null && (
        <p class="finding" data-value="estimate" aria-live="polite">
          {chosen?.sentences ?? "\u00a0"}
        </p>
      )}
      <CrossValidate store={store} />
    </>
  );
}

interface BenchProps extends PageProps {
  data: Data;
}

function StagedBench({ store, route, data, first }: BenchProps & { first: Stage }): JSX.Element {
  // The default dataset keeps the plain address until something is changed.
  const start = data === "measurements" ? { ...first } : undefined;
  const staged = useStage({ store, route, data, first, start });
  useKeys({ leave: () => setPresenting(store.host, false) });
  return (
    <StageProvider staged={staged}>
      <Bench store={store} />
    </StageProvider>
  );
}

function ExampleBench(props: BenchProps & { data: Exclude<Data, "own"> }): JSX.Element | undefined {
  const { route, data } = props;
  const { value: first } = useLoaded(async () => {
    const start = await stage(data, { lab: { designs: ["training", "holdout"] } });
    return (linkedStage(route)?.data ?? data) === data ? restoredStage(data, start, props) : start;
  });
  return first && <StagedBench {...props} first={first} />;
}

function OwnBench(props: BenchProps): JSX.Element {
  const { store, route } = props;
  const [[open, names], { lab, view } = {}] = [ownFiles(store), linkedStage(route)];
  const own = open && !replaced.has(open.loaded.files[0] as File) ? open : undefined;
  useEffect(() => {
    const origin = open && !own && originOf(open);
    if (origin) store.openFiles(...origin);
  }, []);
  const settings = own && (fromStoredSettings(view, own.state.settings, own.query) ?? own.state.settings);
  const first = own && settings && { ...own, settings, lab: isLabSetup(lab) ? lab : LAB };
  return (
    <>
      <FilePicker store={props.store}>
        {own && <b>{names}. </b>}
        The numeric columns are the features (the inputs). The limits are 50 features and 3,000 rows. A row
        with a missing value is left out. To change the label or the columns, select Explore, then “How it was
        read”. A reload closes the file.
      </FilePicker>
      {first && <StagedBench key={first.session} {...props} first={first} />}
    </>
  );
}

export function LabPage({ store, route }: PageProps): JSX.Element {
  const linked = (Object.keys(DATA) as Data[]).find((name) => name === linkedStage(route)?.data);
  const [data, setData] = useState(linked ?? "measurements");
  const props = { store, route, data };
  return (
    <article class="flow lesson lab">
      <PageNav
        {...props}
        label="Estimation lab"
        controls={<Select label="Data" value={data} options={DATA} onChange={setData} />}
      >
        Features are scaled using only the training rows.
      </PageNav>
      {data === "own" ? <OwnBench {...props} /> : <ExampleBench key={data} {...props} data={data} />}
      {data !== "own" && <p class="quiet">{EXAMPLES[data].about}</p>}
    </article>
  );
}
