// The figures and tables that the page exports, written into a folder.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import {
  type Chart,
  type Explorer,
  type Findings,
  inputError,
  type Summary,
  type View,
} from "../www/core.ts";
import { figureOf } from "../www/formats/figures.ts";
import { BYTE_ORDER_MARK, thresholdLines } from "../www/formats/tables.ts";

interface Analysed {
  explorer: Explorer;
  summary: Summary;
  view: View;
}

function write(folder: string, name: string, parts: Iterable<string>, start = ""): void {
  const file = path.join(folder, name);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, start);
    for (const part of parts) appendFileSync(file, part);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? inputError(file, `This could not be written (${code}).`, "Name another folder.") : error;
  }
}

export function writeFigures(
  folder: string,
  { explorer, summary, view }: Analysed,
  findings: Findings,
): void {
  explorer.show({ ...findings, cost_line: view.hold === "goal" && view.goal.aim === "cost" });
  const charts: Chart[] = summary.has_positive ? ["roc", "pr", "scores", "matrix", "trade"] : [];
  if (findings.differences?.length) charts.push("difference");
  if (findings.validations?.length) charts.push("held_out");
  summary.class_reports.forEach(({ hand_till }, at) => {
    charts.push({ class_matrix: at });
    if (hand_till.value !== null) charts.push({ class_curves: at });
  });
  for (const chart of charts) {
    const { name, frame } = figureOf(chart);
    write(folder, `${name}.svg`, [explorer.svg(view, chart, frame)]);
  }
}

export function writeTables(folder: string, { explorer, summary, view }: Analysed): void {
  if (summary.class_reports.length > 0)
    write(folder, "classes.csv", [explorer.classes_csv()], BYTE_ORDER_MARK);
  if (!summary.has_positive) return;
  write(folder, "metrics.csv", [explorer.metrics_csv(view)], BYTE_ORDER_MARK);
  write(folder, "thresholds.csv", thresholdLines(explorer, view), BYTE_ORDER_MARK);
}
