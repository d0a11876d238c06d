import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices, Remedy } from "../core/core.ts";
import { Reading, Sheets } from "../panels/reading.tsx";
import type { Store } from "../session/store.ts";
import { withRole } from "../state/state.ts";
import { Button } from "../widgets/controls.tsx";
import type { Choose } from "../widgets/panel-context.tsx";

type Offer = [text: string, change: (choices: Choices) => Choices];

function offers(remedy: Remedy): Offer[] {
  switch (remedy.choose) {
    case "skip_bad_rows":
      return [["Leave out such rows", (choices) => ({ ...choices, skip_bad_rows: true })]];
    case "label":
    case "id":
      return remedy.from.map((column) => [column, (choices) => withRole(choices, column, remedy.choose)]);
    case "positive":
      return remedy.from.map((positive) => [positive, (choices) => ({ ...choices, positive })]);
    case "decimal":
      return (["comma", "point"] as const).map((decimal) => [
        `The ${decimal}`,
        (choices) => ({ ...choices, decimal }),
      ]);
  }
}

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { error, draft } = store.snapshot;
  const [showsColumns, setShowsColumns] = useState(false);
  if (!error) return null;
  const choose: Choose = (change) => draft && store.choose(change, draft.loaded);
  const hasColumns = draft?.previews.some((file) => file.lines.length > 0);
  return (
    <>
      <div class="notice trouble">
        <p role="alert">
          {error.place && <b>{error.place}: </b>}
          {error.message} {error.advice}
        </p>
        <p class="options">
          {draft &&
            error.remedy &&
            offers(error.remedy).map(([text, change]) => (
              <Button key={text} class="primary" onClick={() => choose(change)}>
                {text}
              </Button>
            ))}
          {draft && <Sheets store={store} loaded={draft.loaded} />}
          {hasColumns && (
            <Button aria-expanded={showsColumns} onClick={() => setShowsColumns(!showsColumns)}>
              See the columns
            </Button>
          )}
          <Button onClick={() => store.cancel()}>Dismiss</Button>
        </p>
      </div>
      {draft && hasColumns && showsColumns && (
        <Reading previews={draft.previews} choices={draft.plan.choices} choose={choose} />
      )}
    </>
  );
}

export function AwaitedFiles({ store }: { store: Store }): JSX.Element | null {
  const { awaited, route } = store.snapshot;
  if (!awaited || route.page !== "explore") return null;
  return (
    <p class="notice warnings options" role="status">
      <span>
        This link holds the settings for <b>{awaited.files.join(", ")}</b>, but no rows. Open{" "}
        {awaited.files.length > 1 ? "those files" : "that file"} to see them.
      </span>
      <Button onClick={() => store.awaitFiles()}>Dismiss</Button>
    </p>
  );
}
