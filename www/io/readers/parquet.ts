// A Parquet file is read one row group at a time.

import { gunzipSync } from "fflate";
import { decompress } from "fzstd";
import {
  type Compressors,
  type DecodedArray,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  snappyUncompress,
} from "hyparquet";
import { inputError } from "../../core/core.ts";
import { type CellValue, registerReader, wholeFile } from "../source.ts";

/** These limits are needed because a row group is unpacked all at once. */
const GROUP_BYTES = 1e9;
const GROUP_CELLS = 60e6;

function cellOf(value: unknown): CellValue {
  if (value === null || typeof value !== "object") return (value ?? undefined) as CellValue;
  if (value instanceof Date) return value.toJSON() ?? undefined;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `[${Array.from(value as unknown[], (it) => it ?? "null")}]`;
  // Spark stores a dense vector in this way.
  if ("values" in value && "type" in value && value.type === 1) return cellOf(value.values);
  return "{…}";
}

registerReader("parquet", async (source, chunks, sink): Promise<undefined> => {
  const bytes = await wholeFile(source, chunks);
  const metadata = parquetMetadata(bytes.buffer);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const isScore = ({ name, type }: (typeof fields)[number]): boolean =>
    (type === "DOUBLE" || type === "FLOAT") && !/^(label|.*weight)$/.test(name);
  const scores = Number(metadata.num_rows) * (fields.filter(isScore).length || 1);
  sink.begin({ format: "Parquet", has_names: true, columns: fields.length, scores });
  const tooLarge = (): never => {
    const message = "A row group expands to more than 1 GB or 60 million values, which is the limit.";
    throw inputError(source.name, message, "Export only the label and the scores, in smaller row groups.");
  };
  let unpacked = 0;
  const room = (length: number): Uint8Array<ArrayBuffer> => {
    unpacked += length;
    return unpacked > GROUP_BYTES ? tooLarge() : new Uint8Array(length);
  };
  const compressors: Compressors = {
    GZIP: (input, length) => gunzipSync(input, { out: room(length) }),
    ZSTD: (input, length) => decompress(input, room(length)),
    SNAPPY(input, length) {
      const output = room(length);
      snappyUncompress(input, output);
      return output;
    },
  };

  sink.row(fields.map(({ name }) => name));
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const total = (field: "num_values" | "total_uncompressed_size"): number =>
      group.columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.[field] ?? 0), 0);
    if (total("total_uncompressed_size") > GROUP_BYTES || total("num_values") > GROUP_CELLS) tooLarge();
    const rowEnd = rowStart + Number(group.num_rows);
    const parts = new Map(
      fields.map(({ name }) => [name, [] as { rowStart: number; columnData: DecodedArray }[]]),
    );
    unpacked = 0;
    await parquetRead({
      file: bytes.buffer,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      onChunk: (part) => parts.get(part.columnName)?.push(part),
    });
    const columns = [...parts.values()].map(function* (chunks): Generator<unknown> {
      for (const { columnData } of chunks.sort((a, b) => a.rowStart - b.rowStart)) yield* columnData;
      throw new Error("a column is shorter than its row group");
    });
    for (; rowStart < rowEnd; rowStart++) {
      sink.row(columns.map((column) => cellOf(column.next().value)));
      if (rowStart % 4096 === 0) sink.onProgress(rowStart / Number(metadata.num_rows));
    }
  }
});
