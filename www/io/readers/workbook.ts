// Workbooks and zip archives are read by src/workbook, which is a wasm module of its own.

import { GZIPPED, newGlue } from "../../../build/wasm/workbook.js";
import { fromBase64 } from "../../core/base64.ts";
import { inputError, isInputError, type SheetLayout } from "../../core/core.ts";
import { registerReader, type Workbook, wholeFile } from "../source.ts";

/** Each file gets a new instance, because a wasm heap never shrinks. */
async function instantiate(): Promise<ReturnType<typeof newGlue>> {
  // In WebKit, the worker of a saved file can read a Response but not a Blob.
  const module = new Response(fromBase64(GZIPPED)).body?.pipeThrough(new DecompressionStream("gzip"));
  const glue = newGlue();
  await glue({ module_or_path: await new Response(module).arrayBuffer() });
  return glue;
}

registerReader("workbook", async (source, chunks, sink) => {
  const [bytes, { read }] = await Promise.all([wholeFile(source, chunks), instantiate()]);
  let workbook: Workbook | undefined;
  try {
    read(bytes, source.sheet, {
      begin_text: (bytes: number) => sink.begin({ bytes }),
      text: sink.push.bind(sink),
      begin_sheet(sheet: string, sheets: string[], layout: SheetLayout) {
        workbook = { file: source.name, sheets, sheet };
        sink.begin({ format: `sheet “${sheet}” of a workbook`, sheet: layout });
      },
      rows: sink.pushRows.bind(sink),
      progress: sink.onProgress,
    });
  } catch (thrown) {
    throw isInputError(thrown) ? inputError(source.name, thrown.message, thrown.advice) : thrown;
  }
  return workbook;
});
