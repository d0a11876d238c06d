// The state as links and saved files hold it. Both are promised for good: see docs/export.md.
import { inputError } from "./core.ts";
import { EXAMPLES } from "./samples/examples.ts";
import { CELLS, CURVES, SHARES, type State, TABS } from "./state.ts";

export interface Stored extends State {
  /** The names of the files that it is for. */
  files: string[];
  /** The keys of the models that its view is for, in their order. */
  models: string[];
}

export const BROKEN_LINK = inputError(
  "",
  "This link or saved file is damaged, is for other data, or comes from a newer ROC Explorer.",
  "The usual view is shown in its place.",
);

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 3 << 12)
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + (3 << 12)))));
  return pieces.join("");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** JSON in letters that mail and chat programs leave alone. */
export function packed(value: unknown): string {
  const text = toBase64(new TextEncoder().encode(JSON.stringify(value)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpacked(text: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"))));
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isAmong(known: readonly unknown[], value: unknown): boolean {
  return known.includes(value);
}

export function isWhole(value: unknown, least: number, most: number): boolean {
  return Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
}

/** The core checks the choices and the view, once it has the rows. */
export function isStored(value: unknown): value is Stored {
  if (!isObject(value)) return false;
  const { example, files, models, sheets, choices, view, layout } = value;
  return (
    isAmong([null, ...Object.keys(EXAMPLES)], example) &&
    Array.isArray(files) &&
    Array.isArray(models) &&
    isObject(sheets) &&
    [...files, ...Object.values(sheets)].every((name) => typeof name === "string") &&
    isObject(choices) &&
    isObject(view) &&
    isObject(layout) &&
    isAmong(CURVES, layout.curve) &&
    isAmong([null, ...TABS], layout.tab) &&
    isAmong(CELLS, layout.cell) &&
    isAmong(SHARES, layout.shares) &&
    [layout.hull, layout.folds, layout.bands].every((layer) => typeof layer === "boolean")
  );
}
