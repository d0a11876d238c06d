// A part holds some rows of one column, usually those of one page.

import type { DecodedArray } from "hyparquet";

/** With `codes`, the values are a small dictionary, and each row has a code. */
export interface Values {
  values: DecodedArray;
  codes?: Uint8Array;
}

/** Many texts stay as the file has them, since JavaScript's strings would take longer than all else. */
interface Texts {
  page: Uint8Array;
  count: number;
  indices?: Uint32Array;
}

export type Part = Values | Texts;

export function rowsOf(part: Part): number {
  return "page" in part ? (part.indices?.length ?? part.count) : (part.codes ?? part.values).length;
}
