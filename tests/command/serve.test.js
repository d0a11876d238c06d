import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { assertRefused, file, startServer } from "./command.js";

test("the server gives the site and the named files to this computer, and nothing else", async (context) => {
  file("secret.csv", "not named");
  // Windows allows no quotes or angle brackets in a name, but an ampersand must be escaped too.
  const [name, escaped] =
    process.platform === "win32" ? ["a&b.csv", "a%26b.csv"] : ['a"<b>.csv', "a%5C%22%3Cb%3E.csv"];
  const { url, stop } = await startServer([file(name, "y,s\n1,0.5\n")]);
  context.after(stop);
  const folder = new URL(url).pathname.slice(0, -1);
  const status = async (path, options) => {
    const [response] = await once(request(url, { path: folder + path, ...options }).end(), "response");
    return response.resume().statusCode;
  };
  assert.equal(await (await fetch(`${url}files/0`)).text(), "y,s\n1,0.5\n");
  assert.match(await (await fetch(url)).text(), new RegExp(`content="%5B%22${escaped}%22%5D"`));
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

test("the files and their names need the token, which is new at each start", async (context) => {
  const files = [file("patients.csv", "y,s\n1,0.5\n")];
  const servers = [await startServer(files), await startServer(files)];
  for (const { stop } of servers) context.after(stop);
  const [own, other] = servers.map(({ url }) => new URL(url));
  assert.match(own.pathname, /^\/[0-9a-f]{48}\/$/);
  const token = own.pathname.slice(1, -1);

  const page = await fetch(own);
  assert.match(await page.text(), /patients/);
  assert.equal(page.headers.get("set-cookie"), null);
  assert.equal(page.headers.get("referrer-policy"), "no-referrer");
  for (const [path, status] of [
    ["/", 200],
    ["/index.html", 200],
    ["/files/0", 403],
    // The answer does not tell how many files there are.
    ["/files/1", 403],
    [other.pathname, 403],
    [`${other.pathname}files/0`, 403],
    [`/${token.slice(0, -1)}/files/0`, 404],
    [`/${token}0/files/0`, 404],
  ]) {
    const response = await fetch(own.origin + path);
    assert.equal(response.status, status, path);
    assert.doesNotMatch(await response.text(), new RegExp(`patients|y,s|${token}`), path);
  }
});

test("without files, the address has no token", async (context) => {
  const { url, stop } = await startServer([]);
  context.after(stop);
  assert.equal(new URL(url).pathname, "/");
  assert.doesNotMatch(await (await fetch(url)).text(), /name="served-files"/);
});
