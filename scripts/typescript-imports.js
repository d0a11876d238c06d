// Finds the files that a TypeScript file imports, and its uses of the globals that belong to a host.
import path from "node:path";
import { parseSync } from "vite";

const HOST_GLOBALS = ["location", "history", "window"];
const GLOBAL_OBJECTS = ["globalThis", "self", "document"];

/** @param {string} file @param {string} address which may hold stars @param {string[]} files @returns {string[]} */
function resolve(file, address, files) {
  if (!/^\.\.?\/./.test(address)) return [];
  const pattern = path.posix
    .join(path.posix.dirname(file), address.replace(/\?.*/, ""))
    .replace(/\*\*\/|\W/g, (sign) => ({ "**/": "(.*/)?", "*": "[^/]*" })[sign] ?? `\\${sign}`);
  const matcher = new RegExp(`^${pattern}((/index)?\\.tsx?)?$`);
  return files.filter((other) => matcher.test(other));
}

/** Any relative address of a source file counts, which covers types, workers, globs and dynamic imports.
 * @param {string} file @param {string} text @param {string[]} files */
export function readTypeScript(file, text, files) {
  /** @type {string[]} */
  const addresses = [];
  /** @type {Set<string>} */
  const globals = new Set();
  /** @param {any} node */
  function visit(node) {
    if (typeof node !== "object" || node === null) return;
    if (node.type === "Literal") addresses.push(String(node.value));
    if (node.type === "TemplateLiteral") {
      addresses.push(node.quasis.map((/** @type {any} */ part) => part.value.raw).join("*"));
    }
    if (node.type === "Identifier" && HOST_GLOBALS.includes(node.name)) globals.add(node.name);
    for (const [key, child] of Object.entries(node)) {
      const isField = (key === "key" || key === "property") && !node.computed;
      if (!isField || GLOBAL_OBJECTS.includes(node.object?.name)) visit(child);
    }
  }
  visit(parseSync(file, text).program);
  return { imported: new Set(addresses.flatMap((address) => resolve(file, address, files))), globals };
}
