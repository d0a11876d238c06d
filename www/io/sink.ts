// Rows go to the core as tab-separated text, so that one set of rules finds the header and types the cells.

import type { FileInfo, Loader } from "../core/core.ts";
import type { CellValue, Sink } from "./source.ts";

function cellText(cell: CellValue): string {
  if (typeof cell === "string") return `"${cell.replace(/\p{Cc}/gu, " ").replaceAll('"', '""')}"`;
  const text = String(cell ?? "");
  // An extra zero shows that the point in 1.234 is a decimal mark and not a thousands separator.
  return text.at(-4) === "." && !text.includes("e") ? `${text}0` : text;
}

export class LoaderSink implements Sink {
  /** Once the core has thrown, it is not called again, since a panic leaves its memory in an unknown state. */
  failure?: unknown;
  private text = "";

  constructor(
    private readonly loader: Loader,
    private readonly name: string,
    readonly onProgress: Sink["onProgress"],
  ) {}

  private guarded(call: () => void): void {
    try {
      if (!this.failure) call();
    } catch (thrown) {
      this.failure = thrown;
    }
    if (this.failure) throw this.failure;
  }

  begin(info: FileInfo): void {
    this.guarded(() => this.loader.begin({ ...info, name: this.name }));
  }

  push(text: Uint8Array): void {
    this.guarded(() => this.loader.push(text));
  }

  row(cells: CellValue[]): void {
    this.text += `${cells.map(cellText).join("\t")}\n`;
    if (this.text.length < 1 << 18) return;
    this.push(new TextEncoder().encode(this.text));
    this.text = "";
  }

  end(): void {
    if (this.text) this.push(new TextEncoder().encode(this.text));
    this.loader.end();
  }
}
