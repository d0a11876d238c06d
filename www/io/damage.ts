// A library's error text helps no user, so it is only searched for a cause that can be said in plain words.

import { type InputError, inputError, messageOf } from "../core/core.ts";

const CAUSES: [RegExp, string][] = [
  [/checksum|\bcrc|data check/i, "its checksum does not match"],
  // A zip archive ends with its EOCD record, and a Parquet file with its footer.
  [/ends too early|unexpected (end|eof)|truncated|EOCD|footer != PAR1/i, "it ends too early"],
];

export function damagedFile(file: string, noun: string, thrown: unknown): InputError {
  const cause = CAUSES.find(([pattern]) => pattern.test(messageOf(thrown)))?.[1];
  const message = `This ${noun} cannot be read${cause ? `, because ${cause}` : ""}.`;
  return inputError(file, message, "It may be damaged or incomplete. Export it again, or save it as CSV.");
}
