// A format is recognised by its first bytes, and names its reader in readers/. Any other file is text.

export const MAGIC_BYTES = 8;
/** These bytes hold a gzip file's header and the start of its content. */
const GZIP_HEAD_BYTES = 2048;

interface Format {
  name: string;
  /** The pattern is tested on the first bytes in hexadecimal. */
  magic: RegExp;
  noun: string;
  /** The format's own reader can unpack gzip. */
  readsGzip?: true;
  isGzipText?: true;
}

export const FORMATS: Format[] = [
  { name: "columns", magic: /^524f43434f4c5331/, noun: "file of arrays" },
  { name: "containers", magic: /^1f8b/, noun: "gzip file", isGzipText: true },
  // A header may also start with PAR1 or PARE, but printable text follows there.
  { name: "parquet", magic: /^504152(31|45)(?!([2-7].|0[9ad]){4})/, noun: "Parquet file" },
  { name: "containers", magic: /^(504b0304|504b0506|d0cf11e0)/, noun: "workbook or zip archive" },
  { name: "containers", magic: /^425a683[1-9]314159/, noun: "bzip2 file" },
  { name: "containers", magic: /^fd377a585a00/, noun: "xz file" },
  { name: "containers", magic: /^934e554d5059/, noun: "NumPy file", readsGzip: true },
  {
    name: "containers",
    magic: /^(580a0000|5244(41|42|58)3[23]0a(41|42|58)0a)/,
    noun: "R file",
    readsGzip: true,
  },
  { name: "containers", magic: /^(24464c3[23]|1c00000000000000)/, noun: "SPSS file", readsGzip: true },
];

function formatByMagic(start: ArrayLike<number>): Format | undefined {
  const digits = Array.from(start, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return FORMATS.find(({ magic }) => magic.test(digits));
}

/** Returns fewer bytes if the start is damaged, and leaves it to the reader to say so. */
async function unpackedStart(packed: Uint8Array): Promise<number[]> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer, start] = [readable.getReader(), writable.getWriter(), [] as number[]];
  const ignore = (): undefined => undefined;
  // Small pieces give their content before any later damage is met.
  for (let at = 0; at < Math.min(packed.length, GZIP_HEAD_BYTES); at += 32) {
    writer.write(packed.slice(at, at + 32)).catch(ignore);
  }
  writer.close().catch(ignore);
  while (start.length < MAGIC_BYTES) {
    const next = await reader.read().catch(ignore);
    if (!next?.value) break;
    start.push(...next.value.subarray(0, MAGIC_BYTES - start.length));
  }
  reader.cancel().catch(ignore);
  return start;
}

/** R compresses its files with gzip, so a gzip file is known by what it holds. */
export async function formatOf(first: Uint8Array): Promise<Format | undefined> {
  const format = formatByMagic(first.subarray(0, MAGIC_BYTES));
  const inner = format?.isGzipText ? formatByMagic(await unpackedStart(first)) : undefined;
  return inner?.readsGzip ? inner : format;
}

export function importReader(format: string): Promise<unknown> {
  return import(`./readers/${format}.ts`);
}
