// The element's `data` holds a copy of what the host has set, and ignores data that equals the last.
import { type Source, sourceOf } from "./data.ts";
import { isSameSource } from "./same-source.ts";
import type { Data } from "./types.d.ts";

export class DataProperty {
  given: Data | null = null;
  source: Source | null = null;
  private comparing?: Promise<void>;
  private requests = 0;

  constructor(private readonly onChange: () => void) {}

  set(given: Data | null): void {
    const [source, request] = [sourceOf(given), ++this.requests];
    const isLatest = (): boolean => request === this.requests;
    const finish = (isSame: boolean): void => {
      if (!isLatest()) return;
      this.comparing = undefined;
      if (isSame) return;
      this.source = source;
      this.onChange();
    };
    this.given = given;
    const answer = isSameSource(source, this.source, isLatest);
    if (typeof answer === "boolean") finish(answer);
    else this.comparing = answer.then(finish);
  }

  /** Waits until `source` holds the last data. That includes data that is set directly after this call. */
  async compared(): Promise<void> {
    do await this.comparing;
    while (this.comparing);
  }
}
