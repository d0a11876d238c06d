import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inputError, MOST_POINTS, type Pattern } from "../../core/core.ts";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { Button, Checkbox, Select } from "../../widgets/controls.tsx";
import { useAsync } from "../../widgets/use-async.ts";
import { FilePicker, ownFiles } from "./own-file.tsx";
import { LessonPanels } from "./panels.tsx";
import { PATTERNS, PLANE } from "./plane.ts";
import { PageNav } from "./present-link.tsx";
import { Simulation } from "./simulation.tsx";
import type { PageProps } from "./stage-link.ts";
import { useStaged } from "./use-stage.ts";

function Features({ open, names, seed }: { open: Open; names: string; seed: number }): JSX.Element {
  const [{ plane }, { models }] = [useStaged(), open.summary];
  const { own } = plane.wanted ?? PLANE;
  const [features, setFeatures] = useState<[number, number]>(
    own?.names === names && own.features.every((at) => at in models) ? own.features : [0, 1],
  );
  const { error } = useAsync(
    async ({ signal }) => {
      const source = JSON.stringify([
        open.loaded.files.map(({ size, lastModified }) => [size, lastModified]),
        open.state.choices,
        features,
        seed,
      ]);
      // The points may have been restored, with the user's changes to them.
      if (source === own?.source && names === own.names) return;
      if (models.length < 2) throw inputError("", "the file has fewer than two numeric columns", "");
      const found = await open.rows.query("plane_of_features", features, seed);
      if ("Err" in found) throw inputError("", found.Err, "");
      if (!signal.aborted)
        plane.change({
          own: { plane: found.Ok, key: `roc-explorer points ${Math.random()}`, features, names, source },
          points: undefined,
        });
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
            onChange={(column) => setFeatures(features.with(at, Number(column)) as [number, number])}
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
  const [{ plane }, [open, names = ""]] = [useStaged(), ownFiles(store)];
  const { pattern, seed, learners, own } = plane.wanted ?? PLANE;
  const [isOwn, setIsOwn] = useState(own !== undefined);
  const pickData = (data: Pattern | "own"): void => {
    setIsOwn(data === "own");
    if (data !== "own") plane.change({ pattern: data, own: undefined, points: undefined });
  };
  const setTwo = (hasTwo: boolean): void =>
    plane.change({ learners: hasTwo ? [...learners, { svm: [1, 1] }] : learners.slice(0, 1) });
  return (
    <>
      <p class="options">
        <Select
          label="Data"
          value={isOwn ? "own" : pattern}
          options={{ ...PATTERNS, own: "My own file" }}
          onChange={pickData}
        />
        <Button disabled={own && !open} onClick={() => plane.change({ seed: seed + 1, points: undefined })}>
          New sample
        </Button>
        <Checkbox checked={learners.length > 1} onChange={setTwo}>
          Two learners
        </Checkbox>
      </p>
      {isOwn && (
        <div class="options">
          <FilePicker store={store}>
            {(open || own) && <b>{open ? names : own?.names}. </b>}Half of the rows train, and half test. A
            larger file is sampled down to {MOST_POINTS} rows.
          </FilePicker>
          {own && !open && (
            <span class="quiet">For other columns or a new sample, choose the file again.</span>
          )}
          {open && <Features key={open.session} open={open} names={names} seed={seed} />}
        </div>
      )}
    </>
  );
}

export function BoundariesPage(page: PageProps): JSX.Element {
  return (
    <article class="flow lesson">
      <PageNav {...page} label="Decision boundaries">
        The shading is the score, and the line is where it equals the threshold. Solid points are predicted
        positive.
      </PageNav>
      <Simulation {...page} data="points" setup={{}}>
        <LessonPanels names={["rule", "boundary", "counts", "roc"]}>
          <Controls store={page.store} />
        </LessonPanels>
      </Simulation>
    </article>
  );
}
