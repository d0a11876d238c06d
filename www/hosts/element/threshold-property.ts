// The element's `threshold` reads the selected model's threshold, and sets every model's.
// A host often sets the value that it has just heard, and that echo must move nothing.
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import type { DataProperty } from "./data-property.ts";
import type { OperatingPoint } from "./types.d.ts";

export function pointOf({ query, state }: Open): OperatingPoint | null {
  return JSON.parse(query("point_json", state.settings));
}

function numberOf(given: number | string | null | undefined): number | null {
  return String(given ?? "").trim() === "" ? null : Number(given);
}

export class ThresholdProperty {
  /** All new data starts at the host's last threshold. */
  private asked: number | null = null;
  /** The next analysis that opens takes this threshold. */
  private waiting: number | null = null;
  /** The property has this value while no analysis is open. */
  private whileClosed: number | null = null;
  private lastGiven: number | null = null;
  private undo?: () => void;

  constructor(
    private readonly store: Store,
    private readonly data: DataProperty,
    private readonly isReading: () => boolean,
  ) {}

  get value(): number | null {
    const { open } = this.store;
    return open ? numberOf(pointOf(open)?.threshold) : this.whileClosed;
  }

  get fault(): string | undefined {
    return Number.isNaN(this.asked) ? "The threshold must be a number, such as 0.25." : undefined;
  }

  set(given: number | string | null | undefined): void {
    const threshold = numberOf(given);
    this.lastGiven = threshold;
    this.undo = undefined;
    if (given === 0) this.prepareUndo();
    if (threshold === this.value) this.takeEcho(threshold);
    else {
      [this.asked, this.whileClosed] = [threshold, threshold];
      this.waiting = this.store.open && !this.isReading() ? null : threshold;
      this.move(threshold);
    }
  }

  /** Undoes a threshold of 0 that was set directly before this call, and tells whether there was one. */
  undoZero(): boolean {
    this.undo?.();
    return this.undo !== undefined;
  }

  /** The element calls this when its inputs have changed. */
  startAgain(): void {
    [this.waiting, this.whileClosed] = [this.asked, this.asked];
  }

  /** The element calls this before it closes an analysis that it will open again. */
  keep(): void {
    [this.waiting, this.whileClosed] = [null, this.value];
  }

  /** The element calls this when files have opened. */
  applyWaiting(): void {
    this.move(this.waiting);
    this.waiting = null;
  }

  private async takeEcho(threshold: number | null): Promise<void> {
    // An echo replaces the host's earlier threshold, which would otherwise come back with new data.
    if (this.asked !== null) this.asked = threshold;
    if (!this.store.open) return;
    // A value that comes together with new data is meant for that data, whichever of the two is set first.
    await this.data.compared();
    if (this.isReading() && threshold === this.lastGiven) [this.asked, this.waiting] = [threshold, threshold];
  }

  private prepareUndo(): void {
    const settings = this.store.open?.state.settings;
    this.undo = () => settings && this.store.update(() => ({ settings }));
    queueMicrotask(() => {
      this.undo = undefined;
    });
  }

  private move(threshold: number | null): void {
    const { open } = this.store;
    if (!open || threshold === null || Number.isNaN(threshold)) return;
    this.store.update(({ settings }) => ({
      settings: open.query("with_threshold", settings, threshold),
    }));
  }
}
