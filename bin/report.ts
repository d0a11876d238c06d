import { instantiate } from "../www/core.ts";
import { load, type Readers } from "../www/files/load.ts";
import type { ReportCall } from "./arguments.ts";
import { namedFiles } from "./files.ts";
import { wasmModule } from "./site.ts";

const READERS: { [Kind in keyof Readers]: () => Promise<Readers[Kind]> } = {
  workbook: () => import("../www/files/workbook.ts"),
  parquet: () => import("../www/files/parquet.ts"),
};

export async function report(call: ReportCall): Promise<void> {
  const files = namedFiles(call.files);
  const { rows } = await load(
    await instantiate(wasmModule()),
    files.map((file) => ({ ...file, sheet: call.sheet })),
    {
      reader: (kind) => READERS[kind](),
      onProgress() {},
    },
  );
  rows.analyse(call.choices);
  const [json, text] = rows.report(call.options);
  for (const { code, message } of json.warnings) console.error(`warning (${code}): ${message}`);
  console.log(call.json ? JSON.stringify(json, null, 2) : text);
}
