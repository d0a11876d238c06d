// The command writes the same figures and tables as the page exports.

import path from "node:path";
import { CHARTS, type Core, type Query, queryOf, type Run } from "../www/core/core.ts";
import { tablePieces } from "../www/io/writers/tables.ts";
import { checkFolder, inputAt, namesIn, writeFile } from "./outputs.ts";

type Output = [name: string, parts: Iterable<string>];

/** A folder of outputs is named by an option. */
interface Kind {
  option: string;
  mightWrite(name: string): boolean;
  outputs(query: Query, run: Run): Iterable<Output>;
}

function* figures(query: Query, { settings, answers }: Run): Generator<Output> {
  const layers = { intervals: true, cost_line: settings.link === "goal" && settings.goal.aim === "cost" };
  for (const [chart, index] of query("figures", { chart: "roc", index: 0, settings, layers, answers })) {
    const drawing = { chart, index, settings, layers, answers };
    const { name, frame } = query("figure_file", drawing, "paper");
    yield [`${name}.svg`, [query("svg", drawing, frame)]];
  }
}

function* tables(query: Query, { settings }: Run): Generator<Output> {
  for (const [table, [name, title]] of query("tables", settings).entries()) {
    if (title) yield [name, tablePieces(query, settings, table)];
  }
}

const FIGURE_NAME = new RegExp(
  `^(${CHARTS.map(([id]) => id.replaceAll("_", "-")).join("|")})(-\\d+)?\\.svg$`,
);

/** The core lists its tables only for an evaluation, but it lists all of them for any. */
function tableNames(core: Core): string[] {
  const query = queryOf(new core.Session());
  const models = { separation_a: 1, spread_a: 1, separation_b: 1, spread_b: 1 };
  query("sandbox", { ...models, prevalence: 0.5, rows: 20, seed: 1 });
  return query("tables", query("starting_settings")).map(([name]) => name);
}

/** Checks the folders that the options name, and returns the function that fills them. */
export function prepareFolders(
  core: Core,
  values: (option: string) => string[],
  inputs: string[],
): (query: Query, run: Run) => void {
  let names: string[] | undefined;
  const isTable = (name: string): boolean => {
    names ??= tableNames(core);
    return names.includes(name);
  };
  const kinds: Kind[] = [
    { option: "figures", mightWrite: (name) => FIGURE_NAME.test(name), outputs: figures },
    { option: "tables", mightWrite: isTable, outputs: tables },
  ];
  const asked = kinds.flatMap((kind) =>
    values(kind.option)
      .slice(-1)
      .map((folder) => ({ ...kind, folder })),
  );
  for (const { folder, mightWrite } of asked) checkFolder(folder, mightWrite, inputs);

  return (query, run) => {
    const accounted = [...inputs];
    for (const { folder, outputs } of asked) {
      for (const [name, parts] of outputs(query, run)) {
        writeFile(path.join(folder, name), parts, inputs);
        accounted.push(path.join(folder, name));
      }
    }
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
