// The explorer's screen for one open analysis.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { EXAMPLES } from "../samples/examples.ts";
import type { Open, Workbench } from "../session/workbench.ts";
import type { Layout } from "../state.ts";
import { FileButton } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { Curves } from "./curves.tsx";
import { useLive } from "./live.ts";
import { Models } from "./models.tsx";
import { Warnings } from "./notices.tsx";
import { Reading, Sheets } from "./reading.tsx";
import { type Choose, Rule } from "./rule.tsx";
import { Scores } from "./scores.tsx";
import { ThresholdTable } from "./table.tsx";
import { Tabs } from "./tabs.tsx";
import { Slips, Weights } from "./weights.tsx";

export function Explore({ workbench, open }: { workbench: Workbench; open: Open }): JSX.Element {
  const { state, summary, previews } = open;
  const live = useLive(open, state.view, (next) => workbench.update(({ view }) => ({ view: next(view) })));
  const [showsReading, setShowsReading] = useState(false);
  const choose: Choose = (change) => workbench.choose(change, open.dataset);
  const arrange = (change: Partial<Layout>): void =>
    workbench.update(({ layout }) => ({ layout: { ...layout, ...change } }));
  const { curve, tab } = state.layout;
  return (
    <>
      <div class="overview">
        <div class="source">
          <p>
            <b>{previews.map((file) => file.name).join(", ")}</b> {summary.models[state.view.selected]?.rows}.{" "}
            <button
              type="button"
              class="link"
              aria-expanded={showsReading}
              onClick={() => setShowsReading(!showsReading)}
            >
              How it was read
            </button>{" "}
            {!state.example && (
              <FileButton label="Add files" class="link" onFiles={(files) => workbench.addFiles(files)} />
            )}{" "}
            <Sheets workbench={workbench} dataset={open.dataset} />
          </p>
        </div>
        <Models live={live} />
        {state.example && <p class="about">{EXAMPLES[state.example].about}</p>}
      </div>
      <Warnings live={live} choose={choose} />
      {showsReading && <Reading previews={previews} choices={state.choices} choose={choose} live={live} />}
      <Rule live={live} choose={choose} />
      <div class="panels">
        <Scores live={live} />
        <Counts live={live} />
        <Curves live={live} curve={curve} onCurve={(curve) => arrange({ curve })} />
        <Tabs tab={tab} onTab={(tab) => arrange({ tab })}>
          {tab === "weights" && (
            <div class="columns">
              <Weights live={live} />
              <Slips live={live} />
            </div>
          )}
          {tab === "table" && <ThresholdTable live={live} />}
        </Tabs>
      </div>
    </>
  );
}
