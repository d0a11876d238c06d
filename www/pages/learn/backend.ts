// The lessons get their numbers through these functions. The page uses workers, and the build of the static pages does not.
import type { Answer, Boundaries, Choices } from "../../core/core.ts";
import { type ExampleName, exampleFile } from "../../samples/examples.ts";
import { type Evaluation, LoadedFiles } from "../../session/files.ts";
import { newInstance, startWorker, type Worker } from "../../session/workers.ts";

let trainer: Worker | undefined;

export const backend = {
  newInstance,

  async evaluate(source: ExampleName | File, choices: Choices, needsRows: boolean): Promise<Evaluation> {
    const loaded = new LoadedFiles([typeof source === "string" ? await exampleFile(source) : source], true);
    try {
      await loaded.load(choices);
      const evaluation = await loaded.evaluate(choices);
      if (needsRows) return evaluation;
      loaded.end();
      return { ...evaluation, rows: undefined };
    } catch (thrown) {
      loaded.end();
      throw thrown;
    }
  },

  /** Learners are trained in a worker, so that training never blocks the slider. */
  train(question: Boundaries): Promise<Answer> {
    if (!trainer || trainer.hasEnded) trainer = startWorker();
    return trainer.call("train", question);
  },
};
