// The small build keeps the first download small. The full build is faster, and adds the reports and the lessons.
import full from "../../build/wasm/core_bg.wasm?url";
import small from "../../build/wasm/small_bg.wasm?url";
import { NOT_DOWNLOADED } from "./core.ts";

export type Build = "small" | "full";

/** A saved file and the element hold only the full build, gzipped. */
const URLS = { full, small: import.meta.env.IS_INLINE ? full : small };
const compiled = new Map<string, Promise<WebAssembly.Module>>();

export async function fetchPart(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options).catch(() => undefined);
  if (!response?.ok) throw NOT_DOWNLOADED;
  return response;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetchPart(url);
  if (import.meta.env.IS_INLINE) {
    const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await unpacked.arrayBuffer());
  }
  // Streaming needs this content type, which not every static host sends.
  const isTyped = response.headers.get("content-type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export function wasmModule(build: Build): Promise<WebAssembly.Module> {
  const url = URLS[build];
  const module = compiled.get(url) ?? compile(url);
  compiled.set(url, module);
  module.catch(() => compiled.delete(url));
  return module;
}

/** The small build lets files open after the page has lost its connection. */
export function bestBuild(): Promise<Build> {
  return wasmModule("full").then(
    () => "full",
    () => "small",
  );
}
