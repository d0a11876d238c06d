// The sweeps pass from one instance of the core to another in pieces.
import type { Summary } from "./core.ts";

/** An instance copies this many steps in about a millisecond. */
export const PIECE_STEPS = 1 << 16;
/** A step has a score and two sums of weights. */
export const STEP_BYTES = 24;

/** A piece is a range of steps in a model's sweep. */
export interface Piece {
  model: number;
  after: number;
  steps: number;
}

export function* piecesOf({ models }: Summary): Generator<Piece> {
  for (const [model, { steps }] of models.entries()) {
    for (let after = 0; after < steps; after += PIECE_STEPS)
      yield { model, after, steps: Math.min(PIECE_STEPS, steps - after) };
  }
}
