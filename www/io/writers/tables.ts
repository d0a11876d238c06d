import type { Session, Settings } from "../../core/core.ts";

/** Without this mark, Excel reads a UTF-8 file in the local encoding. */
export const BYTE_ORDER_MARK = "\ufeff";

export type Piece = string | Uint8Array<ArrayBuffer>;

const BUFFER_BYTES = 1 << 21;

/** Two buffers take turns, so a piece stays valid while the next one is read, and no longer. */
export function* tablePieces(session: Session, settings: Settings, table: number): Generator<Piece> {
  const buffers = [0, 1].map(() => new Uint8Array(BUFFER_BYTES));
  let text: Piece = BYTE_ORDER_MARK;
  for (let piece = 0; text.length > 0; piece++) {
    yield text;
    text = session.table_piece([settings, table, piece], buffers[piece % 2] as Uint8Array) as Piece;
  }
}
