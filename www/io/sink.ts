// A sink keeps the core's failures apart from those of a reader's library.

import { type FileInfo, isInputError, type Loader, type Needs } from "../core/core.ts";

export class Sink {
  /** Once the core has thrown, it is not called again, since a panic leaves its memory in an unknown state. */
  failure?: unknown;

  readonly push = this.guarded("push");
  readonly pushField = this.guarded("push_field");
  /** Returns false if the page has too few texts. */
  readonly pushTexts = this.guarded("push_texts");
  readonly pushRows = this.guarded("push_rows");
  /** These three return nothing if the data are damaged. */
  readonly unpackZstd = this.guarded("unpack_zstd");
  readonly unpackZstdStart = this.guarded("unpack_zstd_start");
  readonly unpackIndices = this.guarded("unpack_indices");
  readonly remark = this.guarded("remark");
  readonly segmentPlan = this.guarded("segment_plan");
  /** Returns the number of bytes of text that the rows stand for, or 0 if they cannot be used. */
  readonly pushSegment = this.guarded("push_segment");
  /** Takes the fields' cells so far as a sample, and returns the fields that need not be read. */
  readonly endSample = this.guarded("end_sample");
  /** Throws if this many scores are over the limit. */
  readonly checkScores = this.guarded("check_scores");

  constructor(
    private readonly loader: Loader,
    private readonly name: string,
    private readonly needs: Needs,
    readonly onProgress: (share: number) => void,
  ) {}

  private guarded<Method extends keyof Loader>(method: Method): Loader[Method] {
    const call = (...args: unknown[]): unknown => {
      try {
        if (!this.failure) return Reflect.apply(this.loader[method], this.loader, args);
      } catch (thrown) {
        this.failure = thrown;
      }
      throw this.failure;
    };
    return call as Loader[Method];
  }

  /** Starts or restarts the file. It throws if the stated size is over a limit. */
  begin(info: FileInfo): void {
    this.guarded("begin")({ ...info, name: this.name, needs: this.needs });
  }

  /** Drops the file that was begun, and returns whether it would give a result. */
  endTrial(): boolean {
    // The core has refused only this trial, and can begin another file.
    const wasRefused = isInputError(this.failure);
    if (wasRefused) this.failure = undefined;
    return !wasRefused && this.guarded("end_trial")();
  }
}
