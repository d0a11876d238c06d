// For hosts that can import a module: the command, and a saved file, which holds both readers.
import type { Readers } from "./load.ts";

export const READERS: { [Kind in keyof Readers]: () => Promise<Readers[Kind]> } = {
  workbook: () => import("./workbook.ts"),
  parquet: () => import("./parquet.ts"),
};
