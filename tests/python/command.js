// Runs the command's code on each call that standard input lists, and prints the results as JSON.
// All run in one process, because starting the command takes much longer than a small report.
import { readFileSync } from "node:fs";
import path from "node:path";
import { createServer } from "vite";
import { root } from "../../scripts/run.js";

globalThis.core = new WebAssembly.Module(readFileSync(path.join(root, "build/wasm/core_bg.wasm")));
const site = (id) => (id.endsWith("bin/site.ts") ? "export const fullModule = () => globalThis.core;" : null);
const server = { middlewareMode: true, watch: null, ws: false };
const options = {
  configFile: false,
  optimizeDeps: { noDiscovery: true },
  plugins: [{ name: "site", load: site }],
};
const vite = await createServer({ root, server, ...options });
const module = await vite.ssrLoadModule("/bin/report.ts");

const results = [];
console.error = () => {};
for (const [folder, args] of JSON.parse(readFileSync(0, "utf8"))) {
  process.chdir(folder);
  console.log = (text) => results.push({ report: JSON.parse(text), passed: !process.exitCode });
  await module.printReport(["report", ...args, "--json"]).catch((refusal) => results.push({ refusal }));
  process.exitCode = undefined;
}
await vite.close();
process.stdout.write(JSON.stringify(results));
