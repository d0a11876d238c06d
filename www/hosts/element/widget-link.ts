// A notebook's widget keeps the whole state in its model, so that each view starts from it and follows it.
import { isSame } from "../../core/core.ts";
import { type Open, type Plan, storedWithResults } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import type { State } from "../../state/state.ts";
import { storedChoices, toStoredState } from "../../state/stored.ts";

/** While the reading raises a question, there are no settings, and the threshold waits for the answer. */
export type WidgetState = Pick<Plan, "choices" | "threshold" | "finished"> & Partial<State>;

function stateOf(open: Open): WidgetState {
  const { finished = [], choices } = storedWithResults(open);
  const resumed = open.resumed.flatMap(Object.keys);
  return { ...open.state, choices, finished: [...new Set([...finished, ...resumed])] };
}

export class WidgetLink {
  /** This is the model's state. */
  private wanted?: WidgetState;
  /** The view had this state when it last agreed with the model. It is absent until the model's state has opened. */
  private agreed?: WidgetState;
  private send?: (state: WidgetState) => void;

  constructor(
    private readonly store: Store,
    private readonly reopen: () => void,
  ) {}

  get plan(): Plan | undefined {
    const { wanted } = this;
    return wanted?.settings ? toStoredState(wanted as State) : wanted;
  }

  /** Takes the model's state, and the function that tells the model of the user's changes. */
  follow(state: WidgetState, send: (state: WidgetState) => void): void {
    const [{ open }, last] = [this.store, this.wanted];
    [this.wanted, this.send] = [state, send];
    // Python could not report on any other files.
    this.store.takesFiles = false;
    if (isSame(state, last)) return;
    const { finished = [], threshold: _, layout, ...rest } = state;
    const isSameReading = open && isSame(storedChoices(state), storedChoices(open.state));
    const hasResults = finished.every((name) => this.agreed?.finished?.includes(name));
    if (this.agreed && state.settings && isSameReading && hasResults) {
      this.store.update((own) => ({ ...rest, layout: { ...own.layout, ...layout } }));
      this.agreed = stateOf(this.store.open ?? open);
    } else {
      this.agreed = undefined;
      this.reopen();
    }
  }

  /** The element calls this when the analysis may have changed. Merely opening it changes nothing in the model. */
  notice(open: Open): void {
    if (!this.send) return;
    open.rows.onResampled = () => this.store.update(() => ({}));
    const [state, last] = [stateOf(open), this.agreed];
    this.agreed = state;
    if (last ? isSame(state, last) : this.wanted?.settings) return;
    this.wanted = state;
    this.send(state);
  }
}
