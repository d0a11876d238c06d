import { type Core, instantiate, queryOf, type Sandbox, type Settings } from "../../core/core.ts";
import { wasmModule } from "../../core/module.ts";
import { choicesOf, EXAMPLES, type ExampleName, exampleFile } from "../../samples/examples.ts";
import { knownAnswers } from "../../session/answers.ts";
import { type Evaluation, evaluateInFull } from "../../session/files.ts";
import { type Shares, withSelected } from "../../state/state.ts";
import { fromStoredSettings } from "../../state/stored.ts";
import { viewsOf } from "../../widgets/use-answers.ts";
import { LAB, type LabSetup, labQuestions } from "./experiments.ts";
import type { Setup, Step } from "./lesson.ts";

/** A stage is a setup that has been evaluated. */
export interface Stage extends Evaluation {
  settings: Settings;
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

const examples = new Map<string, Promise<Evaluation>>();
let sandboxCore: Core;

async function evaluateExample(name: ExampleName, setup: Setup): Promise<Evaluation> {
  const { positive = choicesOf(name).positive ?? undefined, lower } = setup;
  const models = lower ? (await exampleEvaluation(name, { positive })).summary.models : [];
  const choices = { positive, lower: models.map(({ key }) => key) };
  const worker = new AbortController();
  const evaluation = await evaluateInFull([await exampleFile(name)], choices, worker.signal);
  // Only the lab asks for the rows again, so the other examples give up their worker.
  if (!("isForLab" in EXAMPLES[name])) worker.abort();
  return evaluation;
}

function exampleEvaluation(name: ExampleName, setup: Setup): Promise<Evaluation> {
  const key = JSON.stringify([name, setup.positive, setup.lower]);
  const evaluation = examples.get(key) ?? evaluateExample(name, setup);
  examples.set(key, evaluation);
  evaluation.catch(() => examples.delete(key));
  return evaluation;
}

/** `stage` must have been called for a sandbox first, because it loads the core. */
export function drawSandbox(sandbox: Sandbox): Evaluation & { sandbox: Sandbox } {
  const session = new sandboxCore.Session();
  const query = queryOf(session);
  return { session, query, summary: query("sandbox", sandbox), sandbox };
}

export async function stage(data: Step["data"], setup: Setup): Promise<Stage> {
  if (data === "sandbox") sandboxCore ??= await instantiate(await wasmModule("full"));
  const evaluation =
    data === "sandbox" ? drawSandbox({ ...SANDBOX, ...setup.sandbox }) : await exampleEvaluation(data, setup);
  const [{ query }, { positive, lower, shares, lab, stakes, view }] = [evaluation, setup];
  const fresh = query("starting_settings");
  const models = fresh.models.map((model, at) => {
    const typed = setup.thresholds?.[at];
    return { ...model, threshold: (typed && query("moved", fresh, { typed })) || model.threshold };
  });
  const defaults = withSelected({ ...fresh, models, scale: setup.scale ?? fresh.scale }, setup.model ?? 0);
  const settings = fromStoredSettings({ stakes, ...view }, defaults, query);
  if (!settings) throw new Error("the lesson has a setting that is not valid");
  const linked = query("linked_thresholds", settings);
  return { ...evaluation, settings: linked, positive, lower, shares, lab: lab && { ...LAB, ...lab } };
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

/** Returns whether the screen shows what the answer describes. */
export function hasReached(now: Stage, goal: Stage): boolean {
  const gist = ({ query, summary, settings, sandbox, lab, shares = "count" }: Stage): string =>
    JSON.stringify([
      summary.has_positive && summary.positive,
      settings.selected,
      query("point", settings, settings.selected).step,
      settings.params,
      sandbox,
      lab?.designs.at(-1),
      lab?.size,
      shares,
    ]);
  return gist(now) === gist(goal);
}

function variable({ query, rows, settings, lab }: Stage, name: string, letter?: string): string | undefined {
  const experiment = viewsOf("lab", knownAnswers(rows, labQuestions(settings, lab)), query, settings).at(-1);
  const selected = letter ? letter.charCodeAt(0) - "A".charCodeAt(0) : settings.selected;
  const ofModel = query("lesson_variables", { ...settings, selected });
  return new Map([...ofModel, ...(experiment?.variables[lab?.size ?? 0] ?? [])]).get(name);
}

/**
 * Splits a text, so that every second piece is a number.
 * `{tp}` is read at the goal, and `{start.B.tp}` is read for model B at the start.
 */
export function filled(text: string, start: Stage, goal: Stage): string[] {
  return text.split(/\{(.*?)\}/).map((piece, at) => {
    if (at % 2 === 0) return piece;
    const [, isStart, letter, name = ""] = /^(start\.)?(?:([A-Z])\.)?(.*)$/.exec(piece) ?? [];
    const value = variable(isStart ? start : goal, name, letter);
    if (value === undefined) throw new Error(`the lesson names {${piece}}, which is not a known number`);
    return value;
  });
}
