import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { inputError, MOST_POINTS } from "../../core/core.ts";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { Button, Select, Tick } from "../../widgets/controls.tsx";
import { useAsync, useLoaded } from "../../widgets/use-async.ts";
import { FilePicker, ownFiles } from "./own-file.tsx";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { PATTERNS, PLANE } from "./plane.ts";
import { PageNav, usePageKeys } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { type Staged, Stages, useStage } from "./use-stage.ts";

function Features({ open, seed }: { open: Open; seed: number }): JSX.Element {
  const [{ plane }, { models }] = [useContext(Stages) as Staged, open.summary];
  const [features, setFeatures] = useState<[number, number]>([0, 1]);
  const { error } = useAsync(
    async ({ signal }) => {
      if (models.length < 2) throw inputError("", "the file has fewer than two numeric columns", "");
      const found = await open.rows.query("plane_of_features", features, seed);
      if ("Err" in found) throw inputError("", found.Err, "");
      if (!signal.aborted) plane.change({ own: found.Ok, points: undefined });
    },
    [features, seed],
  );
  const options = models.map(({ name }, at) => [String(at), name] as const);
  return (
    <p class="options">
      {["Across", "Up"].map((label, at) => (
        <span key={label}>
          {label}{" "}
          <Select
            label={label}
            value={String(features[at])}
            options={options}
            onChange={(it) => setFeatures(features.with(at, Number(it)) as [number, number])}
          />
        </span>
      ))}
      {error !== undefined && (
        <span class="unmet">
          The points below are not from these columns, because {(error as Error).message}. To change how the
          file is read, select Explore.
        </span>
      )}
    </p>
  );
}

function Controls({ store }: { store: Store }): JSX.Element {
  const [{ plane }, [open, names]] = [useContext(Stages) as Staged, ownFiles(store)];
  const { pattern, seed, learners } = plane.wanted ?? PLANE;
  const [isOwn, setIsOwn] = useState(false);
  return (
    <>
      <p class="options">
        <Select
          label="Data"
          value={isOwn ? "own" : pattern}
          options={[...PATTERNS, ["own", "My own file"] as const]}
          onChange={(it) => {
            setIsOwn(it === "own");
            if (it !== "own") plane.change({ pattern: it, own: undefined, points: undefined });
          }}
        />
        <Button onClick={() => plane.change({ seed: seed + 1, points: undefined })}>New sample</Button>
        <Tick
          checked={learners.length > 1}
          onChange={(is) =>
            plane.change({ learners: is ? [...learners, { svm: [1, 1] }] : learners.slice(0, 1) })
          }
        >
          Two learners
        </Tick>
      </p>
      {isOwn && (
        <div class="options">
          <FilePicker store={store}>
            {open && <b>{names}. </b>}Half of the rows train, and half test. A larger file is sampled down to{" "}
            {MOST_POINTS} rows.
          </FilePicker>
          {open && <Features key={open.session} open={open} seed={seed} />}
        </div>
      )}
    </>
  );
}

function BoundariesStage(props: PageProps & { first: Stage; start: Stage }): JSX.Element {
  const staged = useStage({ ...props, data: "points" });
  usePageKeys(props.store.host, staged.context);
  return (
    <StageProvider staged={staged}>
      <LessonPanels names={["rule", "boundary", "counts", "roc"]}>
        <Controls store={props.store} />
      </LessonPanels>
    </StageProvider>
  );
}

export function BoundariesPage(page: PageProps): JSX.Element {
  const { value: stages } = useLoaded(async () => {
    const start = await stage("points", {});
    return { start, first: await restoredStage("points", start, page) };
  });
  return (
    <article class="flow lesson">
      <PageNav {...page} label="Decision boundaries">
        The shading is the score, and the line is where it equals the threshold. Solid points are predicted
        positive.
      </PageNav>
      {stages && <BoundariesStage {...stages} {...page} />}
    </article>
  );
}
