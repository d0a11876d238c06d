import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { inputError, queryOf, type Session, type Settings } from "../../core/core.ts";
import { download } from "../../io/writers/download.ts";
import { BYTE_ORDER_MARK, type Piece, tablePieces } from "../../io/writers/tables.ts";
import type { Watch } from "../../session/answers.ts";
import { Action } from "../../widgets/action.tsx";

/** From this size, the table of thresholds can also be saved thinned. */
const LARGE_BYTES = 1e7;
/** A browser holds a download in memory, and fails somewhere above this size. */
const MOST_BYTES = 5e8;

const NO_ROOM = inputError("", "The browser has no room for this table.", "Save the thinned table instead.");

async function save(name: string, pieces: Iterable<Piece>, bytes: number, watch: Watch): Promise<void> {
  const parts: Blob[] = [];
  for (const piece of pieces) {
    if (watch.signal.aborted) return;
    const part = new Blob([piece]);
    // A blob for which there is no room fails only when it is read.
    await part
      .slice(-1)
      .arrayBuffer()
      .catch(() => Promise.reject(NO_ROOM));
    parts.push(part);
    watch.onProgress(Math.min(1, parts.reduce((sum, blob) => sum + blob.size, 0) / bytes));
  }
  if (!watch.signal.aborted) download(name, parts);
}

export function Tables({ session, settings }: { session: Session; settings: Settings }): ComponentChildren {
  const query = queryOf(session);
  const bytes = useMemo(() => query("threshold_bytes", settings), [settings]);
  const size = `about ${Number((bytes / 1e6).toPrecision(2)).toLocaleString("en")} MB`;
  const saveThinned = (): void =>
    download("thresholds-thinned.csv", [BYTE_ORDER_MARK, query("thinned_thresholds", settings)]);
  const buttonsOf = ([name, title]: [string, string | null], table: number): JSX.Element | null => {
    const run = (watch: Watch) => save(name, tablePieces(session, settings, table), bytes, watch);
    if (!title) return null;
    if (name !== "thresholds.csv" || bytes < LARGE_BYTES) return <Action text={`${title}, CSV`} run={run} />;
    return (
      <>
        <Action text={`${title}, CSV, ${size}`} isReady={bytes <= MOST_BYTES} run={run} />
        <Action text="Thinned thresholds, CSV" run={saveThinned} />
        <span class="quiet">
          {bytes > MOST_BYTES && "The page saves at most 500 MB; the command's --tables has no limit. "}
          The thinned table has a line wherever one of the four counts changes by 0.5%.
        </span>
      </>
    );
  };
  return query("tables", settings).map(buttonsOf);
}
