// Several threads write a long table. Each makes the next piece of text, and waits for its turn to write it.
import { writeFileSync } from "node:fs";
import { type Core, queryOf, type Session, type Settings, type Summary } from "../www/core/core.ts";
import { type Piece, piecesOf, STEP_BYTES } from "../www/core/steps.ts";
import { BUFFER_BYTES, BYTE_ORDER_MARK } from "../www/io/writers/tables.ts";
import { CORES, sharedCounters, startHelpers } from "./helpers.ts";

/** A shorter table is written before a helper has started. */
const FEWEST_STEPS = 200_000;
/** Each helper has a copy of the sweeps, and all the copies may have this many steps together. */
const MOST_STEPS = 4e7;
/** More helpers than this would only wait for their turns. */
const MOST_HELPERS = 3;
/** The counters have the number of pieces that are taken, and the number that are written. */
const [TAKEN, WRITTEN] = [0, 1];
/** This stands for the pieces that are written, once a thread has failed. */
const FAILED = -1;

interface Table {
  settings: Settings;
  table: number;
  handle: number;
  counters: Int32Array;
}

export interface SharedTable extends Table {
  summary: Summary;
  steps: [Piece, Uint8Array][];
  breakdowns: Uint8Array<ArrayBuffer>[];
}

/** Returns false if another thread has failed. */
function writePieces(session: Session, { settings, table, handle, counters }: Table): boolean {
  const buffer = new Uint8Array(BUFFER_BYTES);
  for (;;) {
    const piece = Atomics.add(counters, TAKEN, 1);
    const text = session.table_piece([settings, table, piece], buffer);
    for (let turn = Atomics.load(counters, WRITTEN); turn !== piece; turn = Atomics.load(counters, WRITTEN)) {
      if (turn === FAILED) return false;
      Atomics.wait(counters, WRITTEN, turn);
    }
    writeFileSync(handle, text);
    Atomics.compareExchange(counters, WRITTEN, piece, piece + 1);
    Atomics.notify(counters, WRITTEN);
    if (text.length === 0) return true;
  }
}

/** `report` must pass a failure to the command's own thread. */
export function helpToWrite(core: Core, shared: SharedTable, report: (failure: object) => void): void {
  const session = new core.Session();
  queryOf(session)("receive", shared.summary);
  for (const [{ model, steps }, bytes] of shared.steps) session.append_steps(model, steps, bytes);
  for (const [model, bytes] of shared.breakdowns.entries())
    queryOf(session)("receive_breakdown", model, bytes);
  try {
    writePieces(session, shared);
  } catch (thrown) {
    const { message, code } = thrown as NodeJS.ErrnoException;
    report({ message, code });
    Atomics.store(shared.counters, WRITTEN, FAILED);
    Atomics.notify(shared.counters, WRITTEN);
  }
}

function sharedWith(session: Session, summary: Summary, own: Table): SharedTable {
  const steps = Array.from(piecesOf(summary), (piece): [Piece, Uint8Array] => {
    const bytes = new Uint8Array(new SharedArrayBuffer(piece.steps * STEP_BYTES));
    session.copy_steps(piece.model, piece.after, piece.steps, bytes);
    return [piece, bytes];
  });
  return {
    ...own,
    summary,
    steps,
    breakdowns: summary.models.map((_, model) => queryOf(session)("breakdown", model)),
  };
}

export function writeLongTable(session: Session, settings: Settings, table: number, handle: number): void {
  const [summary, own] = [
    queryOf(session)("summary"),
    { settings, table, handle, counters: sharedCounters(2) },
  ];
  const steps = summary.models.reduce((sum, model) => sum + model.steps, 0);
  const count = steps < FEWEST_STEPS ? 0 : Math.min(CORES - 1, MOST_HELPERS, Math.floor(MOST_STEPS / steps));
  const helpers = startHelpers<object>(count, () => sharedWith(session, summary, own));
  try {
    writeFileSync(handle, BYTE_ORDER_MARK);
    if (!writePieces(session, own)) throw Object.assign(new Error(), helpers.arrived()[0]);
  } finally {
    helpers.end();
  }
}
