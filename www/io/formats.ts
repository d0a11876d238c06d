// A format is recognised by its first bytes, and has a file of the same name in readers/. Any other file is text.

export const FORMATS = [
  { name: "gzip", magic: "\x1f\x8b", noun: "gzip file" },
  { name: "parquet", magic: "PAR1", noun: "Parquet file" },
  { name: "workbook", magic: "PK\x03\x04", noun: "workbook" },
];

export function importReader(format: string): Promise<unknown> {
  return import(`./readers/${format}.ts`);
}
