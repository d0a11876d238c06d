// What the page's and the command's CSV files share.
import type { Explorer, View } from "../core.ts";

/** Without it, Excel takes UTF-8 for its local encoding. */
export const BYTE_ORDER_MARK = "\ufeff";
const LINES_AT_ONCE = 10_000;

export function* thresholdLines(explorer: Explorer, view: View): Generator<string> {
  for (let first = 0; ; first += LINES_AT_ONCE) {
    const lines = explorer.thresholds_csv(view, first, LINES_AT_ONCE);
    if (!lines) return;
    yield lines;
  }
}
