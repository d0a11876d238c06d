// These scores have gaps, and names that would break out of a string or a markup.
import { readFileSync } from "node:fs";
import { file, ROOT } from "./command.js";

export const HOSTILE = ['x"); system("touch hacked"); ("', "a\\b'`$(c)` {0} %s é😀 <b>|&_"];
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const rows = readFileSync(`${ROOT}/www/samples/classifiers.csv`, "utf8")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(","));
export const lines = rows.map(([label, , a, b], at) => [at === 3 ? "NA" : label, at === 7 ? "" : a, b]);
export const header = ["diagnosis", ...HOSTILE].map(quoted);

export const PLAIN = file("it's plain.csv", [header, ...lines].join("\n"));
