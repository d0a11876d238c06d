// The core is built twice from one source. The small build makes the first visit light, and is quick enough for
// the examples. The fast one is fetched when a file of the user's, or the lab, needs it.
import fast from "../../build/wasm/core_bg.wasm?url";
import small from "../../build/wasm/small_bg.wasm?url";

export type Build = "small" | "fast";

/** A saved file holds just one. */
const URLS = { fast, small: import.meta.env.MODE === "saved" ? fast : small };
const compiled = new Map<string, Promise<WebAssembly.Module>>();

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  // Not every static host knows the type that streaming insists on.
  const isTyped = response.headers.get("content-type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export function wasmModule(build: Build): Promise<WebAssembly.Module> {
  const url = URLS[build];
  const module = compiled.get(url) ?? compile(url);
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  // Files still open on a page that has lost its connection.
  return build === "fast" ? module.catch(() => wasmModule("small")) : module;
}
