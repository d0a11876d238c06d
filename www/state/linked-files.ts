// A link names its files but holds no rows. The files that are opened for it may have other names.
import type { Stored } from "./stored.ts";

export const PASTED = "pasted text";
export const OUT_OF_FOLD = "out-of-fold.csv";

/** The rows under these names come from no file, so the user must be told how else to get them. */
export const UNSAVED: Record<string, { noun: string; advice: string; saveAs: string } | undefined> = {
  [PASTED]: { noun: "pasted cells", advice: "Paste the same cells again", saveAs: "pasted.txt" },
  [OUT_OF_FOLD]: {
    noun: "scores from the estimation lab",
    advice: "Cross-validate in the lab again",
    saveAs: OUT_OF_FOLD,
  },
};

export function fileNames(names: string[]): string {
  return names.length > 3 ? `${names[0]} + ${names.length - 1} more` : names.join(", ");
}

/** A second download of "a.csv" is called "a (1).csv" or "a-1.csv". */
function isCopyOf(name: string, original: string): boolean {
  return name.startsWith(original.replace(/\.[^.]*$/, ""));
}

/** Puts the files in the link's order, and rewrites the link's settings for the names that they have now. */
export function matchedFiles<F extends { name: string }>(stored: Stored, given: F[]): [F[], Stored] {
  const [left, found] = [[...given], new Map<string, F>()];
  const longestFirst = stored.files.toSorted((a, b) => b.length - a.length);
  for (const fits of [Object.is, isCopyOf, () => true]) {
    for (const name of longestFirst.filter((name) => !found.has(name))) {
      const at = left.findIndex((file) => fits(file.name, name));
      if (at >= 0) found.set(name, left.splice(at, 1)[0] as F);
    }
  }
  const nameFor = (old: string): string => found.get(old)?.name ?? old;
  const renamed = (_: string, value: unknown): unknown => {
    const old = longestFirst.find((name) => typeof value === "string" && value.startsWith(`${name}:`));
    return old ? nameFor(old) + String(value).slice(old.length) : value;
  };
  const [choices, models] = JSON.parse(JSON.stringify([stored.choices, stored.models]), renamed);
  const sheets = Object.fromEntries(
    Object.entries(stored.sheets).map(([file, sheet]) => [nameFor(file), sheet]),
  );
  const files = [...new Set([...stored.files.flatMap((name) => found.get(name) ?? []), ...left])];
  return [files, { ...stored, choices, models, sheets, files: stored.files.map(nameFor) }];
}
