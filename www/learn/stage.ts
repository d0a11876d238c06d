// Turns a step's setup into an analysis and a view, and fills the numbers into its text.
import { type Core, instantiate, type Sandbox, type View } from "../core.ts";
import { EXAMPLES, type ExampleName, exampleFile, positiveOf } from "../samples/examples.ts";
import { type Analysis, buildFor, Dataset } from "../session/dataset.ts";
import { wasmModule } from "../session/module.ts";
import { type Shares, withSelected, withStakes } from "../state.ts";
import { foundSoFar, LAB, type LabSetup } from "./experiments.ts";
import type { Setup, Step } from "./lesson.ts";

export interface Stage extends Analysis {
  view: View;
  positive?: string;
  lower?: boolean;
  sandbox?: Sandbox;
  lab?: LabSetup;
  shares?: Shares;
}

const SANDBOX: Sandbox = {
  separation_a: 1.5,
  spread_a: 1,
  separation_b: 1.8,
  spread_b: 2,
  prevalence: 0.5,
  rows: 1000,
  seed: 1,
};

const examples = new Map<string, Promise<Analysis>>();
let sandboxCore: Core;

async function analyseExample(
  name: ExampleName,
  { positive = positiveOf(name), lower }: Setup,
): Promise<Analysis> {
  const dataset = new Dataset([await exampleFile(name)], buildFor(name));
  try {
    await dataset.load();
    const analysis = await dataset.analyse({ positive });
    return lower
      ? await dataset.analyse({ positive, lower: analysis.summary.models.map(({ name }) => name) })
      : analysis;
  } finally {
    // The lab goes on asking for rows.
    if (!("isForLab" in EXAMPLES[name])) dataset.rows.end();
  }
}

function exampleAnalysis(name: ExampleName, setup: Setup): Promise<Analysis> {
  const key = JSON.stringify([name, setup.positive, setup.lower]);
  const analysis = examples.get(key) ?? analyseExample(name, setup);
  examples.set(key, analysis);
  analysis.catch(() => examples.delete(key));
  return analysis;
}

/** Only once a sandbox has been staged. */
export function drawSandbox(sandbox: Sandbox): Analysis & { sandbox: Sandbox } {
  const explorer = sandboxCore.Explorer.sandbox(sandbox);
  return { explorer, summary: explorer.summary(), sandbox };
}

export async function stage(data: Step["data"], setup: Setup): Promise<Stage> {
  if (data === "sandbox") sandboxCore ??= await instantiate(await wasmModule("small"));
  const analysis =
    data === "sandbox" ? drawSandbox({ ...SANDBOX, ...setup.sandbox }) : await exampleAnalysis(data, setup);
  const fresh = analysis.explorer.starting_view();
  const models = fresh.models.map((model, at) => {
    const typed = setup.thresholds?.[at];
    return { ...model, threshold: (typed && analysis.explorer.moved(fresh, { typed })) || model.threshold };
  });
  const view = withStakes({ ...fresh, models, scale: setup.scale ?? fresh.scale }, setup.stakes ?? {});
  const { positive, lower, shares, lab } = setup;
  const settled = analysis.explorer.settled({ ...withSelected(view, setup.model ?? 0), ...setup.view });
  return { ...analysis, view: settled, positive, lower, shares, lab: lab && { ...LAB, ...lab } };
}

export function goalOf({ start, goal }: Step): Setup {
  return {
    ...start,
    ...goal,
    stakes: { ...start.stakes, ...goal.stakes },
    sandbox: { ...start.sandbox, ...goal.sandbox },
    lab: start.lab && { ...start.lab, ...goal.lab },
  };
}

/** Whether the screen shows what the answer describes. */
export function hasReached(now: Stage, goal: Stage): boolean {
  const gist = ({ explorer, summary, view, sandbox, lab, shares = "count" }: Stage): string =>
    JSON.stringify([
      summary.has_positive && summary.positive,
      view.selected,
      explorer.point(view).step,
      view.stakes,
      sandbox,
      lab?.designs.at(-1),
      lab?.size,
      shares,
    ]);
  return gist(now) === gist(goal);
}

function fact({ explorer, rows, view, lab }: Stage, name: string, letter?: string): string | undefined {
  const { estimates, learning } = rows && lab ? foundSoFar(rows, view, lab) : {};
  const ofLab = new Map((learning?.[lab?.size ?? 0] ?? estimates?.at(-1))?.facts).get(name);
  if (ofLab) return ofLab;
  const seen = letter ? { ...view, selected: letter.charCodeAt(0) - "A".charCodeAt(0) } : view;
  const metric = explorer.point(seen).metrics.find(({ metric }) => metric === name);
  return metric ? (metric.value ?? "undefined") : new Map(explorer.facts(seen)).get(name);
}

/** The text in pieces; every second one is a number. `{tp}` is at the goal, `{start.B.tp}` at the start for model B. */
export function filled(text: string, start: Stage, goal: Stage): string[] {
  return text.split(/\{(.*?)\}/).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const [, isStart, letter, name = ""] = /^(start\.)?(?:([A-Z])\.)?(.*)$/.exec(piece) ?? [];
    const value = fact(isStart ? start : goal, name, letter);
    if (value === undefined) throw new Error(`the lesson names {${piece}}, which is not a known number`);
    return value;
  });
}
