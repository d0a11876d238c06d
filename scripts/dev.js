// Serves the sources, and reloads the page when one is saved.
import path from "node:path";
import { attemptAsync, root } from "./run.js";
import { buildWasm } from "./wasm.js";

await buildWasm("dev");

// Vite may have been installed only just now.
const { createServer } = await import("vite");
const server = await createServer({ root, clearScreen: false });
await server.listen();
server.printUrls();

let builds = Promise.resolve();
let isQueued = false;

async function rebuild() {
  isQueued = false;
  const { hot, moduleGraph } = server.environments.client;
  if (await attemptAsync(process.execPath, ["scripts/dev-wasm.js"])) {
    // Vite does not watch build/, or it would reload a page whose module and glue do not yet match.
    moduleGraph.invalidateAll();
    hot.send({ type: "full-reload" });
  } else {
    hot.send({
      type: "error",
      err: { message: "The core did not build. The terminal says why.", stack: "" },
    });
  }
}

server.watcher.on("all", (_event, file) => {
  if (isQueued || !/^(src[\\/].*\.rs|Cargo\.toml)$/.test(path.relative(root, file))) return;
  isQueued = true;
  builds = builds.then(rebuild);
});
