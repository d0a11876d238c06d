// Gzip, workbooks, archives and the files of NumPy, R and SPSS are read by src/containers, which is a wasm module of its own.

import { GZIPPED, newGlue } from "../../../build/wasm/containers.js";
import { fromBase64 } from "../../core/base64.ts";
import { type Field, inputError, isInputError, type SheetLayout } from "../../core/core.ts";
import { registerReader, type Workbook, wholeFile, withProgress } from "../source.ts";

/** Each file gets a new instance, because a wasm heap never shrinks. */
async function instantiate(): Promise<ReturnType<typeof newGlue>> {
  // In WebKit, the worker of a saved file can read a Response but not a Blob.
  const module = new Response(fromBase64(GZIPPED)).body?.pipeThrough(new DecompressionStream("gzip"));
  const glue = newGlue();
  await glue({ module_or_path: await new Response(module).arrayBuffer() });
  return glue;
}

registerReader("containers", async (source, chunks, sink, isGzipText) => {
  const { read, GzipText } = await instantiate();
  const text = sink.push;
  let workbook: Workbook | undefined;
  try {
    if (isGzipText) {
      const gzip = new GzipText();
      sink.begin({});
      for await (const chunk of withProgress(source, chunks, sink)) gzip.push(chunk, { text });
      return void gzip.push(undefined, { text });
    }
    const bytes = await wholeFile(source, chunks);
    read(bytes, source.name, source.sheet, {
      begin_text: (bytes?: number) => sink.begin({ bytes }),
      text,
      begin_sheet: (format: string, sheet: SheetLayout) => sink.begin({ format, sheet }),
      rows: sink.pushRows,
      begin_fields: (format: string, fields: Field[], rows: number) => sink.begin({ format, fields, rows }),
      field: sink.pushField,
      end_sample: sink.endSample,
      end_trial: () => sink.endTrial(),
      remark: sink.remark,
      list_sheets(sheet: string, sheets: string[]) {
        workbook = { file: source.name, sheets, sheet };
      },
      progress: sink.onProgress,
    });
  } catch (thrown) {
    throw isInputError(thrown) ? inputError(source.name, thrown.message, thrown.advice) : thrown;
  }
  return workbook;
});
