// Joins the licence notices of all that the builds bundle. Vite lists the npm packages, and cargo-about the crates.
import { readFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.js";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";
const RULE = "-".repeat(80);
const RUST =
  "The Rust standard library (MIT)\n\nCopyright (c) The Rust Project Contributors. The terms are those above.";

/** The page's workers bundle no package that the command does not. @returns {string} */
export function notices() {
  const read = (/** @type {string} */ name) => readFileSync(path.join(root, name), "utf8").trim();
  const packages = ["saved", "command"].flatMap((build) => JSON.parse(read(`build/${build}/licenses.json`)));
  const ofPackages = packages.map(
    ({ name, version, identifier, text }) => `${name} ${version}\n(${identifier})\n\n${text}`,
  );
  const parts = [
    `ROC Explorer\n\n${read("LICENSE")}`,
    RUST,
    read("www/samples/README.md"),
    `The Inter typeface\n\n${read("www/font/LICENSE.txt")}`,
    ...new Set(ofPackages),
  ];
  return `${parts.join(`\n\n${RULE}\n`)}\n\n${read("scripts/notices/crates.txt")}\n`;
}

/** Returns the notices as a comment for a script, in the form that minifiers keep. @returns {string} */
export function noticesComment() {
  return `\n/*! Licence notices\n\n${notices().replaceAll("*/", "* /").replaceAll("\r", "")}*/\n`;
}
