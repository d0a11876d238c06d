import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importReader } from "../../www/io/formats.ts";
import { loadSources } from "../../www/io/load.ts";
import { sourceOf } from "../../www/io/source.ts";
import { core, THREE_MODELS } from "./core.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/containers/${name}`, import.meta.url));
const FILES = {
  gzip: gzipSync(THREE_MODELS),
  Parquet: fixture("snappy.parquet"),
  workbook: fixture("sheets.xlsx"),
};
const load = (loader, bytes) =>
  loadSources(loader, [sourceOf(new File([bytes], "scores"))], { fetchReader: importReader });

for (const [format, bytes] of Object.entries(FILES)) {
  test(`a panic while a ${format} file loads is not blamed on the file, and the core is not called again`, async () => {
    const panic = new Error("panicked at src/input");
    let calls = 0;
    const begin = () => {
      calls++;
      throw panic;
    };
    await expect(load({ begin }, bytes)).rejects.toBe(panic);
    expect(calls).toBe(1);
  });

  test(`a ${format} file that is cut short is refused as damaged`, async () => {
    const refusal = await load(new core.Loader(), bytes.subarray(0, 60)).catch((thrown) => thrown);
    expect(`${refusal.message} ${refusal.advice}`).toMatch(/damaged/);
  });
}
