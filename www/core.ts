// The Rust core. The page, its workers and the command each make instances of one compiled module.
import type { InputError } from "../build/wasm/core.js";
import { newGlue } from "../build/wasm/glue.js";

export type * from "../build/wasm/core.js";
export type Core = ReturnType<typeof newGlue>;

export async function instantiate(module: WebAssembly.Module): Promise<Core> {
  const core = newGlue();
  await core({ module_or_path: module });
  core.throw_on_panic();
  return core;
}

/** Anything else that is thrown is a fault of ours. */
export function isInputError(thrown: unknown): thrown is InputError {
  return typeof thrown === "object" && thrown !== null && "advice" in thrown;
}

export function inputError(place: string, message: string, advice: string): InputError {
  return { place, message, advice, remedy: null };
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
