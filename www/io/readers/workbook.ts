// One sheet of an .xlsx workbook is read as a stream, because the libraries hold every cell and cannot be stopped.

import { Parser } from "saxen";
import { inputError } from "../../core/core.ts";
import {
  type CellValue,
  registerReader,
  type Sink,
  type Source,
  type Workbook,
  wholeFile,
} from "../source.ts";
import { readEntry, TooLarge } from "../zip.ts";

const XML_BYTES = 500e6;
const UNTAGGED_BYTES = 4e6;
const SHEET_ROWS = 1 << 20;

interface Handlers {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(tag: string): void;
  /** Returns whether to continue reading. */
  after?(share: number): boolean;
}

const bare = (name: string): string => name.slice(name.indexOf(":") + 1);

function readXml(zip: Uint8Array, entry: string, { open, text, close, after }: Handlers): boolean {
  const parser = new Parser();
  let untagged = 0;
  parser.on("openTag", (tag, attributes, decode) => {
    untagged = 0;
    open?.(bare(tag), (name) => {
      const all = attributes();
      const value = all[name] ?? Object.entries(all).find(([key]) => bare(key) === name)?.[1];
      return value && decode(value);
    });
  });
  parser.on("text", (raw, decode) => text?.(decode(raw)));
  parser.on("closeTag", (tag) => close?.(bare(tag)));
  return readEntry(zip, entry, XML_BYTES, (xml, share) => {
    untagged += xml.length;
    parser.write(xml);
    if (untagged > UNTAGGED_BYTES) throw new TooLarge();
    return after?.(share) ?? true;
  });
}

/** Returns each visible sheet's zip entry, by the sheet's name. */
function sheetEntries(zip: Uint8Array): Map<string, string> {
  const [targets, sheets] = [new Map<string | undefined, string>(), new Map<string, string>()];
  readXml(zip, "xl/_rels/workbook.xml.rels", {
    open: (_, attribute) => targets.set(attribute("Id"), attribute("Target") ?? ""),
  });
  readXml(zip, "xl/workbook.xml", {
    open(tag, attribute) {
      if (tag !== "sheet" || /hidden/i.test(attribute("state") ?? "")) return;
      const target = targets.get(attribute("id")) ?? "";
      sheets.set(attribute("name") ?? "", target.startsWith("/") ? target.slice(1) : `xl/${target}`);
    },
  });
  return sheets;
}

function sharedStrings(zip: Uint8Array): string[] {
  const strings: string[] = [];
  let [isText, isPhonetic] = [false, false];
  readXml(zip, "xl/sharedStrings.xml", {
    open(tag) {
      if (tag === "si") strings.push("");
      isPhonetic = tag === "rPh" || (isPhonetic && tag !== "si");
      isText = tag === "t" && !isPhonetic;
    },
    text(text) {
      if (isText) strings[strings.length - 1] += text;
    },
    close() {
      isText = false;
    },
  });
  return strings;
}

/** Returns whether each cell style shows a date. A date is stored as a number, but is not a score. */
function dateStyles(zip: Uint8Array): boolean[] {
  const [custom, styles] = [new Map<number, string>(), [] as boolean[]];
  let isListing = false;
  readXml(zip, "xl/styles.xml", {
    open(tag, attribute) {
      const format = Number(attribute("numFmtId"));
      if (tag === "numFmt")
        custom.set(format, (attribute("formatCode") ?? "").replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
      if (tag === "xf" && isListing)
        styles.push((format >= 14 && format <= 22) || /[dy]/i.test(custom.get(format) ?? ""));
      isListing ||= tag === "cellXfs";
    },
  });
  return styles;
}

function cellOf(type: string | undefined, text: string, strings: string[], isDate: boolean): CellValue {
  if (type === "s") return strings[Number(text)];
  if (type === "b") return text === "1";
  if (text === "" || (type && type !== "n")) return text || undefined;
  const date = new Date((Number(text) - 25569) * 864e5);
  return isDate && date.getTime() ? date.toISOString().slice(0, 10) : Number(text);
}

type TakeRow = (cells: CellValue[], number: number) => void;

function readSheet(
  zip: Uint8Array,
  entry: string,
  lookups: [string[], boolean[]],
  take: TakeRow,
  after: Handlers["after"],
): void {
  let [cells, row, column, text, isValue] = [[] as CellValue[], 0, 0, "", false];
  let cell = { type: undefined as string | undefined, style: 0 };
  readXml(zip, entry, {
    open(tag, attribute) {
      isValue = tag === "v" || tag === "t";
      if (tag === "row") [cells, row, column] = [[], Number(attribute("r") ?? row + 1), 0];
      if (tag !== "c") return;
      const letters = /^[A-Z]{1,3}/.exec(attribute("r") ?? "")?.[0];
      column = letters
        ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)
        : column + 1;
      [cell, text] = [{ type: attribute("t"), style: Number(attribute("s") ?? 0) }, ""];
    },
    text(more) {
      if (isValue) text += more;
    },
    close(tag) {
      isValue = false;
      if (tag === "c" && text)
        cells[column - 1] = cellOf(cell.type, text, lookups[0], lookups[1][cell.style] ?? false);
      if (tag === "row" && cells.length > 0) take(cells, row);
    },
    after,
  });
}

function readChosen(source: Source, zip: Uint8Array, sink: Sink): Workbook {
  const entries = sheetEntries(zip);
  const sheets = [...entries.keys()];
  if (sheets.length === 0) {
    const advice = "Unpack it, or save it as .xlsx or CSV.";
    throw inputError(source.name, "This is a zip archive, or a damaged workbook.", advice);
  }
  const lookups: [string[], boolean[]] = [sharedStrings(zip), dateStyles(zip)];
  /** Checks the first rows for data. A row of data has several cells, and at least one is a number. */
  const survey = (name: string): { width: number; hasData: boolean } => {
    let [width, rows, dataRows] = [0, 0, 0];
    const take: TakeRow = (cells) => {
      const filled = cells.filter((cell) => cell !== undefined);
      rows++;
      width = Math.max(width, cells.length);
      if (filled.length > 1 && (rows > 8 || filled.some((cell) => typeof cell !== "string"))) dataRows++;
    };
    readSheet(zip, entries.get(name) ?? "", lookups, take, () => rows < 500);
    return { width, hasData: dataRows > 1 };
  };
  const sheet =
    source.sheet ??
    sheets.find((name) => survey(name).hasData) ??
    sheets.find((name) => survey(name).width > 0) ??
    sheets[0] ??
    "";
  if (!entries.has(sheet)) {
    const advice = `The sheets are ${JSON.stringify(sheets).slice(1, -1)}.`;
    throw inputError(source.name, `There is no sheet ${JSON.stringify(sheet)}.`, advice);
  }
  const { width } = survey(sheet);
  sink.begin({ format: `sheet “${sheet}” of a workbook`, columns: width });
  let written = 0;
  const take: TakeRow = (cells, number) => {
    if (!(number <= SHEET_ROWS)) throw new Error("it has more rows than a sheet can");
    // Blank lines keep the line numbers equal to the sheet's row numbers.
    while (++written < number) sink.row([]);
    cells.length = Math.max(cells.length, width);
    sink.row(cells);
  };
  readSheet(zip, entries.get(sheet) ?? "", lookups, take, (share) => {
    sink.onProgress(share);
    return true;
  });
  return { file: source.name, sheets, sheet };
}

registerReader("workbook", async (source, chunks, sink) => {
  try {
    return readChosen(source, await wholeFile(source, chunks), sink);
  } catch (thrown) {
    if (!(thrown instanceof TooLarge)) throw thrown;
    const message = "This workbook expands to more than 500 MB, or 4 MB in one cell, which is the limit.";
    throw inputError(source.name, message, "Save the label and the scores as CSV.");
  }
});
