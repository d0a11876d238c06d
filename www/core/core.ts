// The page, its workers and the command each make instances of one compiled module.
import type { InputError, Reply, Request, Session } from "../../build/wasm/core.js";
import { newGlue } from "../../build/wasm/glue.js";

export * from "../../build/wasm/catalog.js";
export type * from "../../build/wasm/core.js";
export type Core = ReturnType<typeof newGlue>;

/** A Rust enum arrives as a union of objects, each with its variant's name as its one key. */
export type VariantName<Enum> = Enum extends unknown ? keyof Enum & string : never;
export type Variant<Enum, Name extends string> = Name extends unknown
  ? Enum extends Record<Name, infer Value>
    ? Value
    : never
  : never;

export type QueryName = VariantName<Request>;
export type QueryArgs<Name extends QueryName> =
  Variant<Request, Name> extends infer Args extends unknown[] ? Args : [];
export type Query = <Name extends QueryName>(name: Name, ...args: QueryArgs<Name>) => Variant<Reply, Name>;

/** src/api/query.rs lists the queries. */
export function queryOf(session: Session): Query {
  return (name, ...args) => session.query({ [name]: args.length > 0 ? args : null })[name];
}

export async function instantiate(module: WebAssembly.Module, core = newGlue()): Promise<Core> {
  await core({ module_or_path: module });
  core.throw_on_panic();
  return core;
}

/** The other way asks whether the module is a `Response`, for which Node would first load its HTTP client. */
export function instantiateNow(module: WebAssembly.Module): Core {
  const core = newGlue();
  core.initSync({ module });
  core.throw_on_panic();
  return core;
}

/** Anything that is thrown and is not an input error is a bug in this program. */
export function isInputError(thrown: unknown): thrown is InputError {
  return typeof thrown === "object" && thrown !== null && "advice" in thrown;
}

export function inputError(place: string, message: string, advice: string): InputError {
  return { place, message, advice, question: null };
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error || isInputError(thrown) ? thrown.message : String(thrown);
}

/** A browser's own error text helps no user, so it goes to the console. */
export function explained(thrown: unknown): InputError {
  if (isInputError(thrown)) return thrown;
  console.warn(thrown);
  return inputError("", "That did not work.", "Try again. With a very large file, memory may have run out.");
}

export const NOT_DOWNLOADED = inputError(
  "",
  "A part of ROC Explorer could not be downloaded.",
  "Check your connection and try again. If the site has been updated since you opened it, reload it.",
);
