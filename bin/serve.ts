// The server serves only the site and the named files, and only to this computer.
// Every account on this computer can connect, so the files and their names also need a token. The token is
// the first folder of the address. A cookie would not do, because a browser sends it to every port of a host.

import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { inputError, messageOf } from "../www/core/core.ts";
import { badCall } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { siteFiles } from "./site.ts";

const USUAL_PORT = 8420;
const TOKEN_BYTES = 24;
const ADDRESS = new RegExp(`^(?:/([0-9a-f]{${2 * TOKEN_BYTES}})(?=/))?([^?]*)`);
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
  ".xml": "application/xml",
};
const HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

export async function serveSite(paths: string[], port?: number): Promise<void> {
  if (paths.includes("-")) throw badCall('Standard input goes with "roc-explorer report".');
  const named = namedFiles(paths);
  const site = siteFiles();
  const token = randomBytes(TOKEN_BYTES);
  const files = new Map(named.map((file, index) => [`/files/${index}`, file.path]));
  const list = `<meta name="served-files" content="${encodeURIComponent(JSON.stringify(named.map(({ name }) => name)))}">`;
  const html = readFileSync(site.get("/index.html") ?? "", "utf8");
  const pageWithFiles = html.replace("</head>", () => `${list}</head>`);

  const server = createServer((request, response) => {
    const start = (status: number, type = "text/plain"): ServerResponse =>
      response.writeHead(status, { ...HEADERS, "Content-Type": type });
    const [, given, address = ""] = ADDRESS.exec(request.url ?? "") ?? [];
    const hasToken = given !== undefined && timingSafeEqual(Buffer.from(given, "hex"), token);
    const ofSite = site.get(address.replace(/\/$/, "/index.html"));
    const file = ofSite ?? files.get(address);
    // This check stops DNS rebinding, in which another site points its own name at this computer.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(request.headers.host ?? "")) {
      start(403).end("Open this page as localhost.");
    } else if (request.method !== "GET" && request.method !== "HEAD") {
      start(405).end("This server is read-only.");
    } else if (!hasToken && (given !== undefined || address.startsWith("/files/"))) {
      start(403).end("Open the address that roc-explorer printed. Its token is new at each start.");
    } else if (address === "/" || address === "/index.html") {
      start(200, TYPES[".html"]).end(hasToken ? pageWithFiles : html);
    } else if (file) {
      const type = (ofSite && TYPES[path.extname(file)]) || "application/octet-stream";
      const stream = createReadStream(file);
      stream.on("open", () => stream.pipe(start(200, type)));
      stream.on("error", () =>
        response.headersSent ? response.destroy() : start(404).end("The file no longer exists."),
      );
      response.on("close", () => stream.destroy());
    } else {
      start(404).end("Not found.");
    }
  });
  const listen = (port: number): Promise<unknown> => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(port ?? USUAL_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    throw inputError("", `Port ${port} cannot be used (${messageOf(error)}).`, "Choose another with --port.");
  });
  const address = server.address() as AddressInfo;
  // Without files nothing is private, and a plain address still works after the next start.
  const folder = named.length ? `${token.toString("hex")}/` : "";
  console.log(`ROC Explorer is at http://127.0.0.1:${address.port}/${folder} (Ctrl+C stops it)`);
}
