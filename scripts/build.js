// Builds the wasm modules into build/wasm, the site into dist and the command into build/command.
import { buildSite } from "./site.js";
import { buildWasm } from "./wasm.js";

await buildWasm("both");
await buildSite();
