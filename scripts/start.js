// Builds, then serves. Arguments go to the command: `npm start -- scores.csv --port 9000`.
import { buildSite } from "./site.js";
import { buildWasm } from "./wasm.js";

// The viewer only shortens a download, and this site is served from the user's own computer.
await buildWasm("release");
await buildSite();

// npm runs scripts in the project's root; file names are meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
await import(new URL("../bin/roc-explorer.js", import.meta.url).href);
