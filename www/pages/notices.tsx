import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Choices, NOT_DOWNLOADED, type Remedy } from "../core/core.ts";
import { ROLES } from "../panels/columns.tsx";
import { Reading, Sheets } from "../panels/reading.tsx";
import { storedWithResults } from "../session/plan.ts";
import type { Store } from "../session/store.ts";
import { UNSAVED } from "../state/linked-files.ts";
import { withRole } from "../state/state.ts";
import { Action } from "../widgets/action.tsx";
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
    case "several_labels":
      return [
        ["There are several labels", (choices) => ({ ...choices, multi_label: true })],
        ...offers({ choose: "label", from: remedy.from }),
      ];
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

function Reload({ store }: { store: Store }): JSX.Element {
  const { open, route } = store.snapshot;
  const reload = (): Promise<void> =>
    store.host.reload({ files: open?.loaded.files ?? [], state: open ? storedWithResults(open) : null });
  return (
    <>
      {route.page !== "explore" && <Button onClick={() => store.tryAgain()}>Try again</Button>}
      <Action text="Reload, and keep the analysis" run={reload} />
    </>
  );
}

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { error, draft } = store.snapshot;
  const [showsColumns, setShowsColumns] = useState(false);
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!store.host.isEmbedded) notice.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  if (!error) return null;
  const choose: Choose = (change) => draft && store.choose(change, draft.loaded, draft.plan);
  // The controls of an open analysis go back to what it has, so its refused change shows no columns of its own.
  const isChange = draft !== undefined && draft.loaded === store.snapshot.open?.loaded;
  const isAboutColumns = (isChange ? ["order"] : ["label", "several_labels", "role", "order"]).includes(
    error.remedy?.choose ?? "",
  );
  const hasColumns = (isAboutColumns || !isChange) && draft?.previews.some((file) => file.lines.length > 0);
  return (
    <>
      <div ref={notice} class="notice trouble">
        <p role="alert">
          {isChange && <b>That change was not made. </b>}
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
              onFiles={(files) => store.openOwn([...draft.loaded.files, ...files])}
            />
          )}
          {error.message === NOT_DOWNLOADED.message && <Reload store={store} />}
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
  const { stored, given, misfit } = awaited;
  const [unsaved] = stored.files.flatMap((name) => UNSAVED[name] ?? []);
  const lacking = stored.files.length - given.length;
  const advice = unsaved
    ? `${unsaved.advice}, or open them if they were saved.`
    : given.length > 0
      ? `Open ${lacking > 1 ? `the ${lacking} other files` : "the other file"} too.`
      : `Open ${lacking > 1 ? "those files" : "that file"} to see them.`;
  return (
    <p class="notice warnings options" role="status">
      <span>
        This {awaited.changed ? "report" : "link"} holds the settings for{" "}
        <b>{stored.files.map((it) => UNSAVED[it]?.noun ?? it).join(", ")}</b>, but no rows.{" "}
        {misfit && <b>They do not fit {misfit}. </b>}
        {advice}
      </span>
      <Button onClick={() => store.awaitFiles()}>Dismiss</Button>
    </p>
  );
}

export function Note({ store }: { store: Store }): JSX.Element | null {
  const { note, route } = store.snapshot;
  if (!note || route.page !== "explore") return null;
  return (
    <p class="notice warnings options" role="status">
      <span>{note.text}</span>
      <Button onClick={note.run}>{note.action}</Button>
      <Button onClick={() => store.cancel()}>Dismiss</Button>
    </p>
  );
}
