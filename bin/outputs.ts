// No output may overwrite an input. The checks run before any work starts, and leave nothing behind.

import * as fs from "node:fs";
import path from "node:path";
import { inputError } from "../www/core/core.ts";
import { badCall } from "./arguments.ts";

const [STANDARD_INPUT, STANDARD_OUTPUT] = [0, 1];

/** Turns a failure of the file system into a refusal. */
function writing<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? inputError(place, `This could not be written (${code}).`, "Choose another path.") : error;
  }
}

/** A file has one identity under all of its names and links. A pipe or a terminal has none. */
function identityOf(file: string | number): string | undefined {
  if (typeof file === "string" && !fs.existsSync(file)) return undefined;
  const options = { bigint: true } as const;
  const status = typeof file === "number" ? fs.fstatSync(file, options) : fs.statSync(file, options);
  return status.isFile() ? `${status.dev}:${status.ino}` : undefined;
}

/** Returns the path among `inputs` that leads to this file. */
export function inputAt(file: string | number, inputs: string[]): string | undefined {
  const identity = identityOf(file);
  return identity && inputs.find((input) => identityOf(input === "-" ? STANDARD_INPUT : input) === identity);
}

function checkNotInput(file: string | number, place: string, inputs: string[]): void {
  const input = inputAt(file, inputs);
  if (!input) return;
  const name = input === "-" ? "- (standard input)" : input;
  throw inputError(place, `Writing here could overwrite the input ${name}.`, "Choose another path.");
}

const exists = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;

/** Only a trial tells whether a folder takes new entries, since permissions are not the only obstacle. */
function tryToCreateIn(folder: string): void {
  if (exists(folder) || folder === path.dirname(folder))
    fs.rmdirSync(fs.mkdtempSync(path.join(folder, ".roc-explorer-")));
  else tryToCreateIn(path.dirname(folder));
}

export function checkStandardOutput(inputs: string[]): void {
  checkNotInput(STANDARD_OUTPUT, "Standard output", inputs);
}

/** Refuses a file that is one of the inputs, or cannot be written. Its folder need not exist yet. */
export function checkFile(file: string, inputs: string[]): void {
  if (!file) throw badCall("An output file needs a name.");
  writing(file, () => {
    checkNotInput(file, file, inputs);
    if (exists(file)) fs.closeSync(fs.openSync(file, "r+"));
    else tryToCreateIn(path.dirname(file));
  });
}

/** The data decide which files a run writes, so every file is checked that it might write. */
export function checkFolder(folder: string, mightWrite: (name: string) => boolean, inputs: string[]): void {
  if (!folder) throw badCall("An output folder needs a name.");
  const names = writing(folder, () => {
    tryToCreateIn(path.resolve(folder));
    return namesIn(folder);
  });
  // Some file systems ignore case, so a write to metrics.csv may reach Metrics.csv.
  for (const name of names.map((name) => name.toLowerCase()).filter(mightWrite))
    checkFile(path.join(folder, name), inputs);
}

export function namesIn(folder: string): string[] {
  return exists(path.resolve(folder)) ? fs.readdirSync(path.resolve(folder)).sort() : [];
}

/** Content is a list of parts, or a function that writes to the open file. */
export type Content = Iterable<string | Uint8Array> | ((handle: number) => void);

export function writeFile(file: string, content: Content, inputs: string[]): void {
  // The folder may have changed during a long run.
  checkFile(file, inputs);
  writing(file, () => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const handle = fs.openSync(file, "w");
    if (typeof content === "function") content(handle);
    else for (const part of content) fs.writeFileSync(handle, part);
    fs.closeSync(handle);
  });
}
