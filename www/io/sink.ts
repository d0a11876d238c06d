// A sink keeps the core's failures apart from those of a reader's library.

import type { FileInfo, Loader } from "../core/core.ts";
import type { Sink } from "./source.ts";

export class LoaderSink implements Sink {
  /** Once the core has thrown, it is not called again, since a panic leaves its memory in an unknown state. */
  failure?: unknown;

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

  pushField(...cells: Parameters<Sink["pushField"]>): void {
    this.guarded(() => this.loader.push_field(...cells));
  }

  pushRows(...cells: Parameters<Sink["pushRows"]>): void {
    this.guarded(() => this.loader.push_rows(...cells));
  }
}
