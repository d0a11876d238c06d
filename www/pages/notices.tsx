import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices, Remedy } from "../core/core.ts";
import { ROLES } from "../panels/columns.tsx";
import { Reading, Sheets } from "../panels/reading.tsx";
import type { Store } from "../session/store.ts";
import { withRole } from "../state/state.ts";
import { Button, FileButton } from "../widgets/controls.tsx";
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
    case "many_classes": {
      const { classes, rare, labels } = remedy.from;
      const named = offers({ choose: "positive", from: classes }).map(
        ([name, change]): Offer => [`${name} is positive`, change],
      );
      const leaveOut: Offer[1] = (choices) => ({
        ...choices,
        missing: [...(choices.missing ?? []), ...rare],
      });
      const others = offers({ choose: "label", from: labels }).map(
        ([name, change]): Offer => [`${name} is the label`, change],
      );
      const strays: Offer[] = rare.length > 0 ? [[`Leave out ${rare.join(", ")}`, leaveOut]] : [];
      return [...strays, ...others, ...named];
    }
    case "role":
      return ROLES.filter(([role]) => remedy.from.roles.includes(role)).map(([role, text]) => [
        text,
        (choices) => withRole(choices, remedy.from.column, role),
      ]);
    case "order":
      return [];
    case "another_file": {
      const inner = remedy.from;
      if (inner?.choose !== "role" && inner?.choose !== "order") return [];
      return [["Use it as the score", (choices) => withRole(choices, inner.from.column, "score")]];
    }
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
  // These questions, and any refused change, are settled by looking at the columns.
  const isAboutColumns =
    ["label", "role", "order"].includes(error.remedy?.choose ?? "") ||
    (draft && draft.loaded === store.snapshot.open?.loaded);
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
          {draft && error.remedy?.choose === "another_file" && (
            <FileButton
              label="Add the other file"
              class="primary"
              onFiles={(files) => store.openFiles([...draft.loaded.files, ...files])}
            />
          )}
          {hasColumns && !isAboutColumns && (
            <Button aria-expanded={showsColumns} onClick={() => setShowsColumns(!showsColumns)}>
              See the columns
            </Button>
          )}
          <Button onClick={() => store.cancel()}>Dismiss</Button>
        </p>
      </div>
      {draft && hasColumns && (showsColumns || isAboutColumns) && (
        <Reading previews={draft.previews} choices={draft.plan.choices} choose={choose} />
      )}
    </>
  );
}

export function DroppedFiles({ store }: { store: Store }): JSX.Element | null {
  const { dropped, route } = store.snapshot;
  if (!dropped || route.page !== "explore") return null;
  return (
    <p class="notice warnings options offer-files" role="status">
      <b>{dropped.map(({ name }) => name).join(", ")}</b>
      <Button class="primary" onClick={() => store.addFiles(dropped)}>
        Add to this analysis
      </Button>
      <Button onClick={() => store.openInExplorer(dropped)}>Replace it</Button>
      <Button onClick={() => store.cancel()}>Dismiss</Button>
    </p>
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
