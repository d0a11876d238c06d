// These lines stand above every view. They say which rows it is about, and how those were read.
import type { JSX, RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { ConfirmColumns } from "../../panels/columns.tsx";
import { Design } from "../../panels/design.tsx";
import { Filters } from "../../panels/filters.tsx";
import { Reading, Sheets } from "../../panels/reading.tsx";
import { Warnings } from "../../panels/warnings.tsx";
import { EXAMPLES, OPENING } from "../../samples/examples.ts";
import { addFiles } from "../../session/inputs.ts";
import type { Open } from "../../session/plan.ts";
import { showsRefusedColumns } from "../../session/snapshot.ts";
import type { Store } from "../../session/store.ts";
import { fileNames } from "../../state/linked-files.ts";
import { linkTo } from "../../state/route.ts";
import { FileButton, Toggle } from "../../widgets/controls.tsx";
import { type Choose, Unmoved } from "../../widgets/panel-context.tsx";
import { OptionsMenu } from "./options-menu.tsx";

export function AboutOpening(): JSX.Element {
  return (
    <p class="source">
      {EXAMPLES[OPENING].about} <a href={linkTo({ page: "lesson", lesson: "tour" })}>ROC in five minutes</a>
    </p>
  );
}

type Props = RenderableProps<{ store: Store; open: Open; choose: Choose }>;

/** The children are the tabs. */
export function Overview({ store, open, choose, children }: Props): JSX.Element {
  const { state, summary, previews } = open;
  const isOpening = state.example === OPENING;
  const [showsReading, setShowsReading] = useState(false);
  const [showsFilters, setShowsFilters] = useState(false);
  // The notice shows the columns of other files, or of words that need an order, and these would contradict it.
  const hasRefusal = showsRefusedColumns(store.snapshot);
  const shown = summary.has_positive
    ? summary.models[state.settings.selected]
    : (summary.class_reports[0] ?? summary.label_reports[0]);
  return (
    <>
      <div class="options overview">
        {children}
        <div class="origin">
          {isOpening ? (
            <AboutOpening />
          ) : (
            <p class="source">
              <b>{fileNames(previews.map((file) => file.name))}</b> {shown?.rows}.{" "}
              <Sheets store={store} loaded={open.loaded} />
            </p>
          )}
          <div class="options">
            {!isOpening && (
              <>
                <Toggle
                  class="link"
                  label="How it was read"
                  value={showsReading}
                  onChange={setShowsReading}
                />
                <Toggle class="link" label="Filter" value={showsFilters} onChange={setShowsFilters} />
              </>
            )}
            {!state.example && store.takesFiles && (
              <FileButton label="Add files" class="link" onFiles={(files) => addFiles(store, files)} />
            )}
            <Unmoved>
              <OptionsMenu />
            </Unmoved>
          </div>
        </div>
      </div>
      <div class="context">
        {state.example && !isOpening && <p class="about quiet">{EXAMPLES[state.example].about}</p>}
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
            <Reading previews={previews} choices={state.choices} choose={choose} />
          </Unmoved>
        )}
        {!hasRefusal && !showsReading && !state.layout.isConfirmed && (
          <Unmoved key="roles">
            <ConfirmColumns choose={choose} />
          </Unmoved>
        )}
      </div>
    </>
  );
}
