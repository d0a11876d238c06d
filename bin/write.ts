// The command writes the same figures and tables as the page exports.

import path from "node:path";
import { CHARTS, type Drawing, queryOf, type Run, type Session, TABLES } from "../www/core/core.ts";
import { withFont } from "../www/io/writers/svg.ts";
import { tablePieces } from "../www/io/writers/tables.ts";
import { writeLongTable } from "./long-table.ts";
import { type Content, checkFolder, inputAt, namesIn, writeFile } from "./outputs.ts";
import { clearProgress, showProgress } from "./progress.ts";

type Output = [name: string, content: Content];

/** A folder of outputs is named by an option. */
interface Kind {
  option: string;
  mightWrite(name: string): boolean;
  outputs(session: Session, run: Run): Iterable<Output>;
}

export function drawingOf({ settings, layers, answers }: Run): Drawing {
  return { chart: "roc", index: 0, settings, layers, answers };
}

function* figures(session: Session, run: Run): Generator<Output> {
  const query = queryOf(session);
  for (const figure of query("figures", drawingOf(run))) {
    const drawing = { ...drawingOf(run), ...figure };
    const { name, frame } = query("figure_file", drawing, "paper");
    yield [`${name}.svg`, [withFont(query("svg", drawing, frame))]];
  }
}

function* tables(session: Session, { settings }: Run): Generator<Output> {
  for (const [table, [name, title]] of queryOf(session)("tables", settings).entries()) {
    const writeLong = (handle: number): void => writeLongTable(session, settings, table, handle);
    if (title) yield [name, name === "thresholds.csv" ? writeLong : tablePieces(session, settings, table)];
  }
}

const FIGURE_NAME = new RegExp(
  `^(${CHARTS.map(({ id }) => id.replaceAll("_", "-")).join("|")})(-\\d+)?\\.svg$`,
);

/** Checks the folders that the options name, and returns the function that fills them. */
export function prepareFolders(
  values: (option: string) => string[],
  inputs: string[],
): (session: Session, run: Run) => void {
  const kinds: Kind[] = [
    { option: "figures", mightWrite: (name) => FIGURE_NAME.test(name), outputs: figures },
    { option: "tables", mightWrite: (name) => TABLES.includes(name), outputs: tables },
  ];
  const asked = kinds.flatMap((kind) =>
    values(kind.option)
      .slice(-1)
      .map((folder) => ({ ...kind, folder })),
  );
  for (const { folder, mightWrite } of asked) checkFolder(folder, mightWrite, inputs);

  return (session, run) => {
    const accounted = [...inputs];
    for (const { folder, outputs } of asked) {
      for (const [name, content] of outputs(session, run)) {
        showProgress(`Writing ${name}`);
        writeFile(path.join(folder, name), content, inputs);
        accounted.push(path.join(folder, name));
      }
    }
    clearProgress();
    for (const { folder } of asked) {
      const earlier = namesIn(folder).filter(
        (name) => kinds.some((kind) => kind.mightWrite(name)) && !inputAt(path.join(folder, name), accounted),
      );
      // Two options may name one folder, whose files are then named only once.
      accounted.push(...earlier.map((name) => path.join(folder, name)));
      const message = `${folder} also holds files that seem to be from an earlier run: ${earlier.join(", ")}.`;
      if (earlier.length > 0) console.error(`warning (earlier_files): ${message}`);
    }
  };
}
