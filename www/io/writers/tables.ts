import type { Session, Settings } from "../../core/core.ts";

/** Without this mark, Excel reads a UTF-8 file in the local encoding. */
export const BYTE_ORDER_MARK = "\ufeff";

export type Piece = string | Uint8Array<ArrayBuffer>;

export const BUFFER_BYTES = 1 << 21;

/** A piece is valid only until the next one is read. */
export function* tablePieces(session: Session, settings: Settings, table: number): Generator<Piece> {
  const buffer = new Uint8Array(BUFFER_BYTES);
  let text: Piece = BYTE_ORDER_MARK;
  for (let piece = 0; text.length > 0; piece++) {
    yield text;
    text = session.table_piece([settings, table, piece], buffer) as Piece;
  }
}
