import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { queryOf } from "../../www/core/core.ts";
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

test("gzip members may be split between chunks anywhere, and a cut is told from a wrong checksum", async () => {
  const [first, second] = [THREE_MODELS, "1,0.5,0.5,0.5\n"].map((text) => gzipSync(text));
  const whole = Buffer.concat([first, second]);
  const rowsOf = async (bytes) => {
    const loader = new core.Loader();
    const chunks = async function* () {
      for (const byte of bytes) yield Uint8Array.of(byte);
    };
    await loadSources(loader, [{ name: "stdin", size: 0, chunks }], { fetchReader: importReader });
    const query = queryOf(loader.finish());
    query("evaluate", {}, "skip");
    return query("previews")[0].rows;
  };
  expect(await rowsOf(whole)).toBe(5);
  for (const length of [20, first.length - 3, first.length + 5, whole.length - 1])
    expect((await rowsOf(whole.subarray(0, length)).catch((thrown) => thrown)).message).toMatch(
      /ends too early/,
    );
  for (const place of [first.length - 6, whole.length - 6])
    expect((await rowsOf(whole.with(place, whole[place] ^ 1)).catch((thrown) => thrown)).message).toMatch(
      /checksum/,
    );
});
