import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NOT_DOWNLOADED } from "../core/core.ts";
import { Reading, Sheets } from "../panels/reading.tsx";
import { addFiles, openInExplorer, openOwn, pickSheet } from "../session/inputs.ts";
import { savedOf } from "../session/plan.ts";
import {
  type AwaitedFiles,
  type Refusal,
  retried,
  showsRefusedColumns,
  withAwaited,
} from "../session/snapshot.ts";
import type { Store } from "../session/store.ts";
import { fileNames, UNSAVED } from "../state/linked-files.ts";
import { Action } from "../widgets/action.tsx";
import { Button, FileButton, PrimaryButton, Toggle } from "../widgets/controls.tsx";

function Remedies({ store, refusal }: { store: Store; refusal: Refusal }): JSX.Element {
  const { error, loaded, plan } = refusal;
  const { answers = [], lacks_file } = error.question ?? {};
  const addFile = (files: File[]): unknown => openOwn(store, [...loaded.files, ...files]);
  const answer = ({ choices, sheet }: (typeof answers)[number]): unknown =>
    sheet ? pickSheet(store, loaded, ...sheet, choices) : store.choose(() => choices, loaded, plan);
  return (
    <>
      {answers.map((choice) => (
        <PrimaryButton key={choice.text} onClick={() => answer(choice)}>
          {choice.text}
        </PrimaryButton>
      ))}
      {!answers.some(({ sheet }) => sheet) && <Sheets store={store} loaded={loaded} />}
      {lacks_file && store.takesFiles && (
        <FileButton label="Add the other file" class="primary" onFiles={addFile} />
      )}
    </>
  );
}

export function ErrorNotice({ store }: { store: Store }): JSX.Element | null {
  const { error, refusal, host, snapshot } = store;
  const [showsColumns, setShowsColumns] = useState(false);
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.isEmbedded) notice.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  if (!error) return null;
  const { question } = error;
  const hasColumns = showsRefusedColumns(snapshot) && refusal?.previews.some((file) => file.lines.length > 0);
  return (
    <>
      <div ref={notice} class={question ? "notice trouble asking" : "notice trouble"}>
        <p role="alert">
          {refusal && refusal.loaded === store.open?.loaded && <b>That change was not made. </b>}
          {error.place && <b>{error.place}: </b>}
          {error.message} {error.advice}
        </p>
        <p class="options">
          {refusal && <Remedies store={store} refusal={refusal} />}
          {error.message === NOT_DOWNLOADED.message && (
            <>
              {snapshot.route.page !== "explore" && (
                <Button onClick={() => store.apply(retried)}>Try again</Button>
              )}
              <Action text="Reload, and keep the analysis" run={() => host.reload(savedOf(store.open))} />
            </>
          )}
          {hasColumns && !question && (
            <Toggle label="See the columns" value={showsColumns} onChange={setShowsColumns} />
          )}
          <Button onClick={() => store.cancel()}>Dismiss</Button>
        </p>
      </div>
      {refusal && hasColumns && (showsColumns || question) && (
        <Reading
          previews={refusal.previews}
          choices={refusal.plan.choices}
          choose={(change) => store.choose(change, refusal.loaded, refusal.plan)}
          inDoubt={question?.columns}
        />
      )}
    </>
  );
}

type StatusProps = RenderableProps<{ isSticky?: boolean; onDismiss(): void }>;

function Status({ isSticky, onDismiss, children }: StatusProps): JSX.Element {
  return (
    <p class={`notice warnings options ${isSticky ? "sticky" : ""}`} role="status">
      {children}
      <Button onClick={onDismiss}>Dismiss</Button>
    </p>
  );
}

function AwaitedText({ stored, fingerprints, given, misfit }: AwaitedFiles): JSX.Element {
  const [unsaved] = stored.files.flatMap((name) => UNSAVED[name] ?? []);
  const lacking = stored.files.length - given.length;
  const advice = unsaved
    ? `${unsaved.advice}, or open them if they were saved.`
    : given.length > 0
      ? `Open ${lacking > 1 ? `the ${lacking} other files` : "the other file"} too.`
      : `Open ${lacking > 1 ? "those files" : "that file"} to see them.`;
  return (
    <span>
      This {fingerprints ? "report" : "link"} holds the settings for{" "}
      <b>{fileNames(stored.files.map((name) => UNSAVED[name]?.noun ?? name))}</b>, but no rows.{" "}
      {misfit && <b>They do not fit {misfit}. </b>}
      {advice}
    </span>
  );
}

export function ExplorerNotices({ store }: { store: Store }): JSX.Element {
  const { awaited, analysis, notice } = store.snapshot;
  const note = analysis.kind === "open" && analysis.note;
  return (
    <>
      {awaited && (
        <Status onDismiss={() => store.apply(withAwaited, undefined)}>
          <AwaitedText {...awaited} />
        </Status>
      )}
      {note && (
        <Status onDismiss={() => store.cancel()}>
          <span>{note.text}</span>
          {note.button && <Button onClick={note.button.run}>{note.button.text}</Button>}
        </Status>
      )}
      {notice.kind === "dropped" && (
        <Status isSticky onDismiss={() => store.cancel()}>
          <b>{fileNames(notice.files.map(({ name }) => name))}</b>
          <PrimaryButton onClick={() => addFiles(store, notice.files)}>Add to this analysis</PrimaryButton>
          <Button onClick={() => openInExplorer(store, notice.files)}>Replace it</Button>
        </Status>
      )}
    </>
  );
}
