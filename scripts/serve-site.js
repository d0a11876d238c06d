// Serves the built site with the command, on any free port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { root } from "./run.js";

/** @returns {Promise<{ url: string, stop(): void }>} */
export async function serveSite() {
  const server = spawn(process.execPath, ["bin/roc-explorer.js", "--port", "0"], { cwd: root });
  process.on("exit", () => server.kill());
  const [said] = await once(server.stdout, "data");
  return { url: /http\S+/.exec(String(said))?.[0] ?? "", stop: () => server.kill() };
}
