// A sink keeps the core's failures apart from those of a reader's library.

import { type FileInfo, isInputError, type Loader, type Needs, type Remarks } from "../core/core.ts";

export class Sink {
  /** Once the core has thrown, it is not called again, since a panic leaves its memory in an unknown state. */
  failure?: unknown;

  constructor(
    private readonly loader: Loader,
    private readonly name: string,
    private readonly needs: Needs,
    readonly onProgress: (share: number) => void,
  ) {}

  private guarded<Result>(call: () => Result): Result {
    try {
      if (!this.failure) return call();
    } catch (thrown) {
      this.failure = thrown;
    }
    throw this.failure;
  }

  /** Starts or restarts the file. It throws if the stated size is over a limit. */
  begin(info: FileInfo): void {
    this.guarded(() => this.loader.begin({ ...info, name: this.name, needs: this.needs }));
  }

  push(text: Uint8Array): void {
    this.guarded(() => this.loader.push(text));
  }

  pushField(...cells: Parameters<Loader["push_field"]>): void {
    this.guarded(() => this.loader.push_field(...cells));
  }

  segmentPlan(): Uint8Array | undefined {
    return this.guarded(() => this.loader.segment_plan());
  }

  /** Returns the number of bytes of text that the rows stand for, or 0 if they cannot be used. */
  pushSegment(rows: Uint8Array): number {
    return this.guarded(() => this.loader.push_segment(rows));
  }

  /** Takes the fields' cells so far as a sample, and returns the fields that need not be read. */
  endSample(): Uint32Array {
    return this.guarded(() => this.loader.end_sample());
  }

  /** Drops the file that was begun, and returns whether it would give a result. */
  endTrial(): boolean {
    // The core has refused only this trial, and can begin another file.
    const wasRefused = isInputError(this.failure);
    if (wasRefused) this.failure = undefined;
    return !wasRefused && this.guarded(() => this.loader.end_trial());
  }

  remark(remarks: Remarks): void {
    this.guarded(() => this.loader.remark(remarks));
  }

  /** Throws if this many scores are over the limit. */
  checkScores(scores: number): void {
    this.guarded(() => this.loader.check_scores(scores));
  }

  pushRows(...cells: Parameters<Loader["push_rows"]>): void {
    this.guarded(() => this.loader.push_rows(...cells));
  }
}
