import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Classes, OneVersusRest } from "../../panels/classes.tsx";
import { ConfirmColumns } from "../../panels/columns.tsx";
import { Counts } from "../../panels/counts.tsx";
import { Curve } from "../../panels/curves.tsx";
import { Design } from "../../panels/design.tsx";
import { Filters } from "../../panels/filters.tsx";
import { AllLabels, Labels } from "../../panels/labels.tsx";
import { Models } from "../../panels/models.tsx";
import { Reading, Sheets } from "../../panels/reading.tsx";
import { Rule } from "../../panels/rule.tsx";
import { Scores } from "../../panels/scores.tsx";
import { Warnings } from "../../panels/warnings.tsx";
import { EXAMPLES, OPENING } from "../../samples/examples.ts";
import { addFiles } from "../../session/inputs.ts";
import type { Open } from "../../session/plan.ts";
import { showsRefusedColumns } from "../../session/snapshot.ts";
import type { Store } from "../../session/store.ts";
import { fileNames } from "../../state/linked-files.ts";
import { linkTo } from "../../state/route.ts";
import { FileButton, Toggle } from "../../widgets/controls.tsx";
import { Panels, Unmoved, usePanel, usePanelContext, useQuery } from "../../widgets/panel-context.tsx";
import { controlsOf } from "../controls.ts";
import { Tabs } from "./tabs.tsx";
import { useResults } from "./use-results.ts";
import { ViewMenu } from "./view-menu.tsx";
import "./explore.css";

function Caveat(): JSX.Element | null {
  const [{ layers }, caveat] = [usePanel(), useQuery("caveat")];
  return layers.intervals && caveat ? <p class="caveat quiet">{caveat}</p> : null;
}

export function Explore({ store, open }: { store: Store; open: Open }): JSX.Element {
  const { state, summary, previews } = open;
  const [{ layout }, isOpening] = [state, state.example === OPENING];
  const controls = controlsOf(store, open);
  const context = usePanelContext({ ...open, ...state, ...controls, ...useResults(open) });
  const [showsReading, setShowsReading] = useState(false);
  const [showsFilters, setShowsFilters] = useState(false);
  // The notice shows the columns of other files, or of words that need an order, and these would contradict it.
  const hasRefusal = showsRefusedColumns(store.snapshot);
  const shown = summary.has_positive
    ? summary.models[state.settings.selected]
    : (summary.class_reports[0] ?? summary.label_reports[0]);
  return (
    <Panels.Provider value={context}>
      <div class="overview">
        <p class="source">
          {isOpening ? (
            <>
              {EXAMPLES[OPENING].about} <b>Drag the threshold</b> to trade misses for false alarms.{" "}
              <a href={linkTo({ page: "lesson", lesson: "threshold" })}>Start lesson 1</a>
            </>
          ) : (
            <>
              <b>{fileNames(previews.map((file) => file.name))}</b> {shown?.rows}.{" "}
              <Toggle class="link" label="How it was read" value={showsReading} onChange={setShowsReading} />{" "}
              · <Toggle class="link" label="Filter" value={showsFilters} onChange={setShowsFilters} />{" "}
              {!state.example && "· "}
              {!state.example && (
                <FileButton label="Add files" class="link" onFiles={(files) => addFiles(store, files)} />
              )}{" "}
              <Sheets store={store} loaded={open.loaded} />
            </>
          )}
        </p>
        <Unmoved>
          <ViewMenu />
        </Unmoved>
        {state.example && !isOpening && <p class="about quiet">{EXAMPLES[state.example].about}</p>}
      </div>
      <Unmoved>
        <Design />
        <Warnings />
      </Unmoved>
      {showsFilters && !isOpening && (
        <Unmoved key="filters">
          <Filters />
        </Unmoved>
      )}
      {!hasRefusal && showsReading && !isOpening && (
        <Unmoved key="reading">
          <Reading previews={previews} choices={state.choices} choose={controls.choose} />
        </Unmoved>
      )}
      {!hasRefusal && !showsReading && !layout.isConfirmed && (
        <Unmoved key="roles">
          <ConfirmColumns choose={controls.choose} />
        </Unmoved>
      )}
      {summary.has_positive ? (
        <>
          <OneVersusRest />
          <AllLabels />
          <div class="options deciding">
            <Rule isShort={isOpening} />
            <Unmoved>
              <Models />
            </Unmoved>
          </div>
          <div class={layout.tab ? "panels deep" : "panels"}>
            <Scores />
            <Counts isShort={isOpening} onCell={(cell) => controls.arrange({ tab: "rows", cell })} />
            <Curve chart={layout.curve} canSwitch isShort={isOpening && !layout.tab}>
              {layout.curve === "roc" && <Caveat />}
            </Curve>
            <Tabs />
          </div>
        </>
      ) : (
        <>
          <Classes />
          <Labels />
        </>
      )}
    </Panels.Provider>
  );
}
