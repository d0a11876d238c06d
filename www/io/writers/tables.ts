import type { Query, Settings } from "../../core/core.ts";

/** Without this mark, Excel reads a UTF-8 file in the local encoding. */
export const BYTE_ORDER_MARK = "\ufeff";

export function* tablePieces(query: Query, settings: Settings, table: number): Generator<string> {
  for (let piece = 0, text = BYTE_ORDER_MARK; text; text = query("table_piece", settings, table, piece++)) {
    yield text;
  }
}
