// A column's dictionary turns the indices of a page into values.

import type { DecodedArray } from "hyparquet";
import { readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import type { Decoder, Page, ParquetFile } from "./pages.ts";
import type { Part, Values } from "./part.ts";
import { wholePage } from "./unpacked.ts";

interface Dictionary {
  size: number;
  /** A missing value has the dictionary's size as its index. */
  lookUp(indices: Uint32Array): Part;
}

/** One more code stands for a missing value. */
const MOST_CODES = 255;

function valuesAt(indices: Uint32Array, dictionary: DecodedArray): Values {
  if (dictionary.length <= MOST_CODES)
    return { values: [...dictionary, null], codes: new Uint8Array(indices) };
  if (!(dictionary instanceof Float64Array || dictionary instanceof Float32Array))
    return { values: Array.from(indices, (index) => dictionary[index]) };
  const values = new Float64Array(indices.length);
  for (let at = 0; at < values.length; at++) values[at] = dictionary[indices[at] as number] ?? Number.NaN;
  return { values };
}

/** A column in which every value is missing needs no dictionary. */
export const NO_DICTIONARY: Dictionary = { size: 0, lookUp: (indices) => valuesAt(indices, []) };

/** At `most` so many rows will be looked up. */
export function dictionaryOf(
  file: ParquetFile,
  page: Page,
  decoder: Decoder,
  { keepsTexts, most }: { keepsTexts: boolean; most: number },
): Dictionary {
  const count = page.header.dictionary_page_header?.num_values ?? 0;
  if (keepsTexts && count > MOST_CODES) {
    const texts = { page: wholePage(file, decoder, page), count };
    return { size: count, lookUp: (indices) => ({ ...texts, indices }) };
  }
  const { data: stored = [] } = readPage(page.reader, page.header, decoder, undefined, 0);
  const size = stored.length;
  if (most >= size) {
    const converted = convert(stored, decoder);
    return { size, lookUp: (indices) => valuesAt(indices, converted) };
  }
  // A sample needs only the start of a long dictionary, and texts are slow to convert.
  const startFor = (indices: Uint32Array): DecodedArray =>
    stored.slice(0, Math.max(MOST_CODES, ...indices.filter((index) => index < size)) + 1);
  return { size, lookUp: (indices) => valuesAt(indices, convert(startFor(indices), decoder)) };
}
