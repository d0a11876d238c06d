// A report's record is opened like a link: its settings wait for its files.
import { fingerprint } from "../io/fingerprint.ts";
import { readRecord } from "../io/record.ts";
import type { Stored } from "../state/stored.ts";

export interface AwaitedRecord {
  stored: Stored;
  /** Returns the names of the files whose content the record does not know. */
  changed(files: File[]): Promise<string[]>;
}

export async function awaitedRecord(report: File): Promise<AwaitedRecord> {
  const { stored, files: known } = readRecord(await report.text());
  const changed = async (files: File[]): Promise<string[]> => {
    const found = await Promise.all(files.map(fingerprint));
    return found.filter((it) => known.every(({ sha256 }) => sha256 !== it.sha256)).map(({ name }) => name);
  };
  return { stored, changed };
}
