// A sink keeps the core's failures apart from those of a reader's library.

import { type FileInfo, isInputError, type Loader, type Needs, type Remarks } from "../core/core.ts";
import type { Sink } from "./source.ts";

export class LoaderSink implements Sink {
  /** Once the core has thrown, it is not called again, since a panic leaves its memory in an unknown state. */
  failure?: unknown;

  constructor(
    private readonly loader: Loader,
    private readonly name: string,
    private readonly needs: Needs,
    readonly onProgress: Sink["onProgress"],
  ) {}

  private guarded<Result>(call: () => Result): Result {
    try {
      if (!this.failure) return call();
    } catch (thrown) {
      this.failure = thrown;
    }
    throw this.failure;
  }

  begin(info: FileInfo): void {
    this.guarded(() => this.loader.begin({ ...info, name: this.name, needs: this.needs }));
  }

  push(text: Uint8Array): void {
    this.guarded(() => this.loader.push(text));
  }

  pushField(...cells: Parameters<Sink["pushField"]>): void {
    this.guarded(() => this.loader.push_field(...cells));
  }

  segmentPlan(): Uint8Array | undefined {
    return this.guarded(() => this.loader.segment_plan());
  }

  /** Returns the number of bytes of text that the rows stand for, or 0 if they cannot be used. */
  pushSegment(rows: Uint8Array): number {
    return this.guarded(() => this.loader.push_segment(rows));
  }

  endSample(): Uint32Array {
    return this.guarded(() => this.loader.end_sample());
  }

  endTrial(): boolean {
    // The core has refused only this trial, and can begin another file.
    const wasRefused = isInputError(this.failure);
    if (wasRefused) this.failure = undefined;
    return !wasRefused && this.guarded(() => this.loader.end_trial());
  }

  remark(remarks: Remarks): void {
    this.guarded(() => this.loader.remark(remarks));
  }

  checkScores(scores: number): void {
    this.guarded(() => this.loader.check_scores(scores));
  }

  pushRows(...cells: Parameters<Sink["pushRows"]>): void {
    this.guarded(() => this.loader.push_rows(...cells));
  }
}
