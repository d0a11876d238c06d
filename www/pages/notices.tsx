import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NOT_DOWNLOADED } from "../core/core.ts";
import { Reading, Sheets } from "../panels/reading.tsx";
import { storedWithResults } from "../session/plan.ts";
import { type Store, showsDraft } from "../session/store.ts";
import { UNSAVED } from "../state/linked-files.ts";
import { Action } from "../widgets/action.tsx";
import { Button, FileButton } from "../widgets/controls.tsx";
import type { Choose } from "../widgets/panel-context.tsx";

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
  const isChange = draft !== undefined && draft.loaded === store.snapshot.open?.loaded;
  const { question } = error;
  const isAboutColumns = showsDraft(store.snapshot) && question !== null;
  const hasColumns = showsDraft(store.snapshot) && draft?.previews.some((file) => file.lines.length > 0);
  return (
    <>
      <div ref={notice} class={question ? "notice trouble question" : "notice trouble"}>
        <p role="alert">
          {isChange && <b>That change was not made. </b>}
          {error.place && <b>{error.place}: </b>}
          {error.message} {error.advice}
        </p>
        <p class="options">
          {draft &&
            question?.answers.map(({ text, choices, sheet }) => (
              <Button
                key={text}
                class="primary"
                onClick={() =>
                  sheet ? store.pickSheet(draft.loaded, ...sheet, choices) : choose(() => choices)
                }
              >
                {text}
              </Button>
            ))}
          {draft && !question?.answers.some(({ sheet }) => sheet) && (
            <Sheets store={store} loaded={draft.loaded} />
          )}
          {draft && question?.lacks_file && (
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
        <Reading
          previews={draft.previews}
          choices={draft.plan.choices}
          choose={choose}
          inDoubt={question?.columns}
        />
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
      {note.action && <Button onClick={note.run}>{note.action}</Button>}
      <Button onClick={() => store.cancel()}>Dismiss</Button>
    </p>
  );
}
