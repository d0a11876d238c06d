// The command writes the same figures and tables as the page exports.

import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { inputError, type Query, type Run } from "../www/core/core.ts";
import { tablePieces } from "../www/io/writers/tables.ts";

function write(folder: string, name: string, parts: Iterable<string>): void {
  const file = path.join(folder, name);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, "");
    for (const part of parts) appendFileSync(file, part);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? inputError(file, `This could not be written (${code}).`, "Name another folder.") : error;
  }
}

export function writeFigures(folder: string, query: Query, { settings, answers }: Run): void {
  const layers = { intervals: true, cost_line: settings.link === "goal" && settings.goal.aim === "cost" };
  for (const [chart, index] of query("figures", { chart: "roc", index: 0, settings, layers, answers })) {
    const drawing = { chart, index, settings, layers, answers };
    const { name, frame } = query("figure_file", drawing, "paper");
    write(folder, `${name}.svg`, [query("svg", drawing, frame)]);
  }
}

export function writeTables(folder: string, query: Query, { settings }: Run): void {
  for (const [table, [name, title]] of query("tables", settings).entries()) {
    if (title) write(folder, name, tablePieces(query, settings, table));
  }
}
