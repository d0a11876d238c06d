import { readFileSync } from "node:fs";
import { instantiate, queryOf } from "../../www/core/core.ts";

export const module = new WebAssembly.Module(
  readFileSync(new URL("../../build/wasm/core_bg.wasm", import.meta.url)),
);
export const core = await instantiate(module);

export function evaluated(text, choices = {}) {
  const loader = new core.Loader();
  loader.begin({ name: "scores.csv" });
  loader.push(new TextEncoder().encode(text));
  loader.end();
  const session = loader.finish();
  const query = queryOf(session);
  return {
    session,
    query,
    summary: query("evaluate", choices, "skip"),
    settings: query("starting_settings"),
  };
}

export const THREE_MODELS = "label,a,b,c\n1,0.9,0.8,0.7\n0,0.7,0.3,0.6\n1,0.6,0.7,0.2\n0,0.1,0.2,0.3\n";
