// A format is recognised by its first bytes, and has a file of the same name in readers/. Any other file is text.

export const MAGIC_BYTES = 8;

/** Each pattern is tested on those bytes in hexadecimal. */
export const FORMATS = [
  { name: "columns", magic: /^524f43434f4c5331/, noun: "file of arrays" },
  { name: "gzip", magic: /^1f8b/, noun: "gzip file" },
  // A header may also start with PAR1 or PARE, but printable text follows there.
  { name: "parquet", magic: /^504152(31|45)(?!([2-7].|0[9ad]){4})/, noun: "Parquet file" },
  { name: "workbook", magic: /^(504b0304|504b0506|d0cf11e0)/, noun: "workbook or zip archive" },
];

export function importReader(format: string): Promise<unknown> {
  return import(`./readers/${format}.ts`);
}
