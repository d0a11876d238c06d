// The core is downloaded in two builds. The viewer is small, and shows only the first screen.
import full from "../../build/wasm/core_bg.wasm?url";
import { newGlue } from "../../build/wasm/viewer.js";
import small from "../../build/wasm/viewer_bg.wasm?url";
import { fromBase64 } from "./base64.ts";
import { type Core, instantiate, NOT_DOWNLOADED } from "./core.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

export async function fetchPart(url: string, options?: RequestInit): Promise<Response> {
  // A usual Content-Security-Policy forbids fetching a data: address. The build writes each one in Base64.
  if (import.meta.env.IS_INLINE && url.startsWith("data:"))
    return new Response(fromBase64(url.slice(url.indexOf(",") + 1)));
  const response = await fetch(url, options).catch(() => undefined);
  if (!response?.ok) throw NOT_DOWNLOADED;
  return response;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetchPart(url);
  // A saved file and the element hold the core gzipped.
  if (import.meta.env.IS_INLINE) {
    const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await unpacked.arrayBuffer());
  }
  // Streaming needs this content type, which not every static host sends.
  const isTyped = response.headers.get("content-type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** After a failure, the next call tries again. */
export function wasmModule(): Promise<WebAssembly.Module> {
  compiled ??= compile(full).catch((thrown: unknown) => {
    compiled = undefined;
    // A download that breaks off fails in the compiler.
    throw thrown instanceof TypeError ? NOT_DOWNLOADED : thrown;
  });
  return compiled;
}

/** A saved file and the element have no viewer. */
export async function viewer(): Promise<Pick<Core, "Session">> {
  return import.meta.env.IS_INLINE
    ? instantiate(await wasmModule())
    : instantiate(await compile(small), newGlue());
}
