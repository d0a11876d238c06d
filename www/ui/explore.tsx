// The explorer's screen for one open analysis.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { EXAMPLES } from "../samples/examples.ts";
import type { Open, Workbench } from "../session/workbench.ts";
import type { Layout } from "../state.ts";
import { Classes, FoldedClass } from "./classes.tsx";
import { FileButton } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { Curves } from "./curves.tsx";
import { Depth } from "./depth/depth.tsx";
import { type Inquiry, useInquiry } from "./inquiry.ts";
import { type Live, useLive } from "./live.ts";
import { Models } from "./models.tsx";
import { Warnings } from "./notices.tsx";
import { Reading, Sheets } from "./reading.tsx";
import { type Choose, Rule } from "./rule.tsx";
import { Scores } from "./scores.tsx";

/** Where each curve is the better one, and what to doubt. */
function Verdict({ live, inquiry }: { live: Live; inquiry: Inquiry }): JSX.Element | null {
  const { explorer, view } = live;
  const drawn = String(view.models.map(({ style }) => style));
  const caveat = useMemo(() => explorer.caveat(view), [explorer, view.selected, drawn]);
  const verdict = inquiry.known.differences?.[0]?.brief;
  return verdict || caveat ? (
    <p class="verdict">
      <span data-value="verdict">{verdict}</span> <em>{caveat}</em>
    </p>
  ) : null;
}

export function Explore({ workbench, open }: { workbench: Workbench; open: Open }): JSX.Element {
  const { state, summary, previews } = open;
  const { layout } = state;
  const inquiry = useInquiry(open);
  workbench.findings = inquiry.known;
  const live = useLive(
    open,
    state.view,
    (next) => workbench.update(({ view }) => ({ view: next(view) })),
    inquiry.drawn,
  );
  const [showsReading, setShowsReading] = useState(false);
  const choose: Choose = (change) => workbench.choose(change, open.dataset);
  const arrange = (change: Partial<Layout>): void =>
    workbench.update(({ layout }) => ({ layout: { ...layout, ...change } }));
  const fold = (positive: string | null): void => choose((choices) => ({ ...choices, positive }));
  const rows = (summary.has_positive ? summary.models[state.view.selected] : summary.class_reports[0])?.rows;
  return (
    <>
      <div class="overview">
        <div class="source">
          <p>
            <b>{previews.map((file) => file.name).join(", ")}</b> {rows}.{" "}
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
        {summary.has_positive && <Models live={live} />}
        {state.example && <p class="about">{EXAMPLES[state.example].about}</p>}
      </div>
      <Warnings live={live} choose={choose} />
      {showsReading && <Reading previews={previews} choices={state.choices} choose={choose} live={live} />}
      {summary.has_positive ? (
        <>
          <FoldedClass live={live} onUnfold={() => fold(null)} />
          <Rule live={live} choose={choose} />
          <div class={layout.tab ? "panels deep" : "panels"}>
            <Scores live={live} />
            <Counts live={live} onCell={(cell) => arrange({ tab: "rows", cell })} />
            <Curves live={live} curve={layout.curve} onCurve={(curve) => arrange({ curve })}>
              {layout.curve === "roc" && <Verdict live={live} inquiry={inquiry} />}
            </Curves>
            <Depth live={live} inquiry={inquiry} layout={layout} arrange={arrange} />
          </div>
        </>
      ) : (
        <Classes
          live={live}
          shares={layout.shares}
          onShares={(shares) => arrange({ shares })}
          onClass={fold}
        />
      )}
    </>
  );
}
