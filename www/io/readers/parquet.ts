// A Parquet file is read one column of one row group at a time. A sample shows first which columns are needed.

import { parquetMetadataAsync, parquetSchema, type RowGroup } from "hyparquet";
import { inputError } from "../../core/core.ts";
import { pushPart } from "../parquet/cells.ts";
import { codecsOf } from "../parquet/codecs.ts";
import { flatParts, nestedParts, sampleParts } from "../parquet/column.ts";
import { fieldsOf, type ParquetField } from "../parquet/fields.ts";
import { makeNamesDistinct } from "../parquet/names.ts";
import { ENCRYPTED, type ParquetFile } from "../parquet/pages.ts";
import { rowsOf } from "../parquet/part.ts";
import type { Sink } from "../sink.ts";
import { registerReader, slicesOf } from "../source.ts";

const SAMPLE_ROWS = 2000;
/** A smaller or narrower file is read whole, since a sample would save nothing. */
const [FEW_ROWS, FEW_FIELDS] = [20_000, 4];

/** Returns the indices of the fields that need not be read. */
async function sampled(
  file: ParquetFile,
  group: RowGroup,
  fields: ParquetField[],
  sink: Sink,
): Promise<Uint32Array> {
  const rows = Math.min(SAMPLE_ROWS, Number(group.num_rows));
  for (const [index, field] of fields.entries()) {
    if (!field.isFlat) sink.pushField(index, new Float64Array(rows).fill(Number.NaN), "");
    else
      for (const part of await sampleParts(file, group, field.column, rows))
        pushPart(sink, index, field, part);
  }
  return sink.endSample();
}

registerReader("parquet", async (source, chunks, sink): Promise<undefined> => {
  const refuse = (message: string, advice: string): never => {
    throw inputError(source.name, message, advice);
  };
  const bytes = await slicesOf(source, chunks);
  if (new TextDecoder().decode(await bytes.slice(0, 4)) === "PARE") refuse(...ENCRYPTED);
  const metadata = await parquetMetadataAsync(bytes);
  makeNamesDistinct(metadata);
  const [file, fields, rows] = [
    { bytes, metadata, schema: parquetSchema(metadata), ...codecsOf(sink), refuse },
    fieldsOf(metadata),
    Number(metadata.num_rows),
  ];
  const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  sink.begin({ format: "Parquet", fields: fields.map(({ field }) => field), rows });
  const isWide = rows > FEW_ROWS && fields.length > FEW_FIELDS;
  const unread = isWide && groups[0] ? await sampled(file, groups[0], fields, sink) : new Uint32Array();
  const needed = [...fields.entries()].filter(([index]) => !unread.includes(index));
  sink.checkScores(rows * needed.filter(([, { isScore }]) => isScore).length);

  const columns = new Set(needed.map(([, { column }]) => column));
  let done = 0;
  for (const group of groups) {
    for (const column of columns) {
      const own = needed.filter(([, field]) => field.column === column);
      const parts = own[0]?.[1].isFlat
        ? flatParts(file, group, column)
        : await nestedParts(file, group, column);
      const end = done + Number(group.num_rows);
      for await (const part of parts) {
        done += rowsOf(part);
        if (done > end) break;
        for (const [index, field] of own) pushPart(sink, index, field, part);
        sink.onProgress(done / (rows * columns.size));
      }
      if (done !== end) throw new Error("a column is not as long as its row group");
    }
  }
});
