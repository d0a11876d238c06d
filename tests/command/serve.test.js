import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { assertRefused, file, startServer } from "./command.js";

test("the server gives the site and the named files to this computer, and nothing else", async (context) => {
  file("secret.csv", "not named");
  const { url, stop } = await startServer([file('a"<b>.csv', "y,s\n1,0.5\n")]);
  context.after(stop);
  const status = async (path, options) => {
    const [response] = await once(request(url, { path, ...options }).end(), "response");
    return response.resume().statusCode;
  };
  assert.equal(await (await fetch(`${url}files/0`)).text(), "y,s\n1,0.5\n");
  assert.match(await (await fetch(url)).text(), /content="%5B%22a%5C%22%3Cb%3E.csv%22%5D"/);
  for (const path of [
    "/files/1",
    "/files/../secret.csv",
    "/../package.json",
    "/assets/%2e%2e/%2e%2e/package.json",
  ]) {
    assert.equal(await status(path), 404, path);
  }
  assert.equal(await status("/files/0", { headers: { host: "localhost.example" } }), 403);
  assert.equal(await status("/files/0", { method: "PUT" }), 405);
  await assert.rejects(fetch(url.replace("127.0.0.1", "127.0.0.2"), { signal: AbortSignal.timeout(2000) }));
  assertRefused(["--port", new URL(url).port], /Choose another with --port/);
});
