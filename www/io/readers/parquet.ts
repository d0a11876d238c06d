// A Parquet file is read one row group at a time.

import { type DecodedArray, parquetMetadata, parquetRead } from "hyparquet";
import { inputError } from "../../core/core.ts";
import { pushCells } from "../parquet/cells.ts";
import { fieldsOf } from "../parquet/fields.ts";
import { CODECS, checkGroup, ENCRYPTED } from "../parquet/pages.ts";
import { registerReader, wholeFile } from "../source.ts";

const BATCH_ROWS = 1 << 14;

registerReader("parquet", async (source, chunks, sink): Promise<undefined> => {
  const refuse = (message: string, advice: string): never => {
    throw inputError(source.name, message, advice);
  };
  const bytes = await wholeFile(source, chunks);
  if (String.fromCharCode(...bytes.subarray(0, 4)) === "PARE") refuse(...ENCRYPTED);
  const metadata = parquetMetadata(bytes.buffer);
  const fields = fieldsOf(metadata);
  const rows = Number(metadata.num_rows);
  const scores = rows * (fields.filter(({ isScore }) => isScore).length || 1);
  sink.begin({ format: "Parquet", fields: fields.map(({ field }) => field), scores });

  let rowStart = 0;
  for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows > 0)) {
    checkGroup(bytes, group, refuse);
    const rowEnd = rowStart + Number(group.num_rows);
    // The chunks of one column arrive in order.
    const parts = new Map(fields.map(({ column }) => [column, [] as DecodedArray[]]));
    await parquetRead({
      file: bytes.buffer,
      metadata,
      compressors: CODECS,
      utf8: false,
      rowStart,
      rowEnd,
      onChunk: ({ columnName, columnData }) => parts.get(columnName)?.push(columnData),
    });
    for (const [index, field] of fields.entries()) {
      const own = parts.get(field.column) ?? [];
      if (own.reduce((sum, part) => sum + part.length, 0) !== rowEnd - rowStart)
        throw new Error("a column is not as long as its row group");
      for (const part of own) {
        for (let at = 0; at < part.length; at += BATCH_ROWS)
          pushCells(sink, index, field, part.slice(at, at + BATCH_ROWS));
      }
      sink.onProgress((rowStart + ((rowEnd - rowStart) * (index + 1)) / fields.length) / rows);
    }
    rowStart = rowEnd;
  }
});
