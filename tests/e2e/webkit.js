// Playwright drives only its own patched WebKit, so the real one is driven through WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs `use` with a WebKit window on a virtual screen. The browser keeps its own files in `folder`. */
export async function withWebKit(folder, use) {
  const port = await freePort();
  const homes = Object.fromEntries(
    ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map((name) => [name, folder]),
  );
  const driver = spawn("xvfb-run", ["--auto-servernum", process.env.WEBKIT_DRIVER, `--port=${port}`], {
    // Painting without OpenGL is much faster on a virtual screen.
    env: { ...process.env, ...homes, GDK_BACKEND: "x11", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    stdio: "ignore",
    // The screen, the driver and the browser form one process group, so that they end together.
    detached: true,
  });
  const end = () => driver.exitCode === null && process.kill(-driver.pid);
  process.on("exit", end);
  async function send(address, body) {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${address}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${address}: ${value.error} ${value.message}`);
    return value;
  }
  try {
    await expect(() => send("status")).toPass({ timeout: 15_000, intervals: [100] });
    const { sessionId } = await send("session", { capabilities: {} });
    const command = (name, body) => send(`session/${sessionId}/${name}`, body);
    await command("timeouts", { implicit: 15_000 });
    await command("window/rect", { width: 1280, height: 800 });
    const act = async (xpath, action, body) => {
      const [element] = Object.values(await command("element", { using: "xpath", value: xpath }));
      await command(`element/${element}/${action}`, body);
    };
    await use({
      goto: (url) => command("url", { url }),
      evaluate: (work, ...args) =>
        command("execute/sync", { script: `return (${work})(...arguments)`, args }),
      click: (xpath) => act(xpath, "click", {}),
      type: (xpath, text) => act(xpath, "value", { text }),
    });
  } finally {
    process.off("exit", end);
    end();
  }
}
