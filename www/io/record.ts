// A JSON report holds a record, which reopens its analysis once its files are given.

import { isObject } from "../state/guards.ts";
import { BROKEN_LINK, isStored, type Stored } from "../state/stored.ts";
import type { Fingerprint } from "./writers/record.ts";

export interface OpenedRecord {
  stored: Stored;
  files: Fingerprint[];
  arguments: string[];
}

/** The first fields of a report are always the same, and no file of scores starts with them. */
export function startsLikeReport(start: string): boolean {
  return /^\s*\{\s*"format":\s*\d+,\s*"label":/.test(start);
}

export function readRecord(text: string): OpenedRecord {
  try {
    const { format, record } = JSON.parse(text);
    const { files, settings, arguments: args } = record;
    const names = files.map(({ name }: Fingerprint) => name);
    // If a record lists no models, its settings are for all of them in order.
    const stored = { example: null, sheets: {}, layout: {}, models: [], ...settings, files: names };
    if (format === 1 && isStored(stored) && files.every(isObject) && Array.isArray(args))
      return { stored, files, arguments: args.map(String) };
  } catch {
    // The refusal below covers every kind of damage.
  }
  throw {
    ...BROKEN_LINK,
    message: "This report has no record that can be read.",
    advice: "Ask for the report again.",
  };
}
