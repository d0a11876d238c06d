// Progress, errors with the choices that settle them, and warnings.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Choices, Remedy, Warning } from "../core.ts";
import type { Workbench } from "../session/workbench.ts";
import { withDirection, withRole } from "../state.ts";
import type { Live } from "./live.ts";
import { Reading, Sheets } from "./reading.tsx";
import type { Choose } from "./rule.tsx";

type Answer = [text: string, change: (choices: Choices) => Choices];

function answers(remedy: Remedy): Answer[] {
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

export function Trouble({ workbench }: { workbench: Workbench }): JSX.Element | null {
  const { trouble, draft } = workbench.snapshot;
  const [showsColumns, setShowsColumns] = useState(false);
  if (!trouble) return null;
  const choose: Choose = (change) => draft && workbench.choose(change, draft.dataset);
  const hasColumns = draft?.previews.some((file) => file.lines.length > 0);
  return (
    <>
      <div class="notice trouble">
        <p role="alert">
          {trouble.place && <b>{trouble.place}: </b>}
          {trouble.message} {trouble.advice}
        </p>
        <p class="options">
          {draft &&
            trouble.remedy &&
            answers(trouble.remedy).map(([text, change]) => (
              <button key={text} type="button" class="primary" onClick={() => choose(change)}>
                {text}
              </button>
            ))}
          {draft && <Sheets workbench={workbench} dataset={draft.dataset} />}
          {hasColumns && (
            <button type="button" aria-expanded={showsColumns} onClick={() => setShowsColumns(!showsColumns)}>
              See the columns
            </button>
          )}
          <button type="button" onClick={() => workbench.cancel()}>
            Dismiss
          </button>
        </p>
      </div>
      {draft && hasColumns && showsColumns && (
        <Reading previews={draft.previews} choices={draft.plan.choices} choose={choose} />
      )}
    </>
  );
}

export function Awaited({ workbench }: { workbench: Workbench }): JSX.Element | null {
  const { awaited, route } = workbench.snapshot;
  if (!awaited || route.page !== "explore") return null;
  return (
    <p class="notice warnings options" role="status">
      <span>
        This link holds the settings for <b>{awaited.files.join(", ")}</b>, but no rows. Open{" "}
        {awaited.files.length > 1 ? "those files" : "that file"} to see them.
      </span>
      <button type="button" onClick={() => workbench.awaitFiles()}>
        Dismiss
      </button>
    </p>
  );
}

interface ProgressProps {
  text: string;
  share?: number;
  onCancel?(): void;
}

export function Progress({ text, share, onCancel }: ProgressProps): JSX.Element {
  return (
    <p class="progress">
      <span role="status">{text}…</span>
      {share === undefined ? <progress aria-label={text} /> : <progress aria-label={text} value={share} />}
      {onCancel && (
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      )}
    </p>
  );
}

const TOAST_DELAY_MS = 300;

/** It waits a moment, so that a quick file opens without a flash, and without frames that take a core from the reader. */
export function Toast(props: ProgressProps): JSX.Element | null {
  const [isDue, setIsDue] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(setIsDue, TOAST_DELAY_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return isDue ? (
    <div class="toast">
      <Progress {...props} />
    </div>
  ) : null;
}

const WARNINGS_ON_SHOW = 2;

export function Warnings({ live, choose }: { live: Live; choose: Choose }): JSX.Element | null {
  const { summary, view } = live;
  const [showsAll, setShowsAll] = useState(false);
  const indexOf = (warning: Warning): number =>
    summary.models.findIndex(({ name }) => name === warning.model);
  const warnings = summary.warnings.filter((warning) => view.models[indexOf(warning)]?.style !== null);
  if (warnings.length === 0) return null;
  const shown = showsAll ? warnings : warnings.slice(0, WARNINGS_ON_SHOW);
  return (
    <ul class="notice warnings" aria-label="Warnings">
      {shown.map((warning, at) => {
        const model = summary.models[indexOf(warning)];
        return (
          <li key={at}>
            {warning.message}{" "}
            {warning.code === "below_chance" && model && (
              <button
                type="button"
                class="link"
                onClick={() => choose((it) => withDirection(it, model.key, !model.lower))}
              >
                Reverse it
              </button>
            )}{" "}
            {at === shown.length - 1 && shown.length < warnings.length && (
              <button type="button" class="link" onClick={() => setShowsAll(true)}>
                Show {warnings.length - shown.length} more
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
