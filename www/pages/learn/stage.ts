import { type Answer, type Core, inputError, queryOf, type Sandbox, type Settings } from "../../core/core.ts";
import { drawingAt } from "../../panels/scene/use-player.ts";
import { viewOf } from "../../panels/views.ts";
import { choicesOf, type ExampleName, exampleOf } from "../../samples/examples.ts";
import type { Evaluation } from "../../session/files.ts";
import { type Shares, withModel, withSelected } from "../../state/state.ts";
import { NO_DESIGN } from "../../state/stored.ts";
import { currentSpelling, fromStoredSettings } from "../../state/stored-settings.ts";
import { manual } from "../../state/thresholds.ts";
import { refusalOf } from "../../widgets/use-answers.ts";
import { backend } from "./backend.ts";
import { isLabSetup, LAB, type LabSetup } from "./experiments.ts";
import { type OwnData, type Setup, type Step, sceneOf } from "./lesson.ts";
import { isPlaneSetup, PLANE, type PlaneSetup, train } from "./plane.ts";
import { isSandbox } from "./sandbox-settings.ts";

/** A stage is a setup that has been evaluated. */
export interface Stage extends Evaluation {
  settings: Settings;
  positive?: string;
  lower?: boolean;
  sandbox?: Sandbox;
  lab?: LabSetup;
  plane?: PlaneSetup;
  /** This answer holds the trained learners of the plane. */
  trained?: Answer[];
  shares?: Shares;
  time?: number;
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

type Source = ExampleName | OwnData;

const evaluations = new Map<Source, Map<string, Promise<Evaluation>>>();
let core: Core;

/** Most examples are never asked for their rows again, so they can give up their worker. */
function needsRows(example: ExampleName): boolean {
  const { tab = "", isForLab = false, isCompared = false } = exampleOf(example);
  const charts = Object.values(viewOf({ tab }).lessonCharts ?? {});
  return isForLab || isCompared || charts.some(({ question }) => question);
}

async function evaluate(source: Source, { positive, lower }: Setup): Promise<Evaluation> {
  const isExample = typeof source === "string";
  const usual = isExample
    ? choicesOf(source)
    : // A lesson's format has no place for a design, and its text is written for all the rows.
      { ...NO_DESIGN, positive: source.positive, groups: source.group ? [source.group] : [] };
  const models = lower ? (await evaluationOf(source, { positive })).summary.models : [];
  const choices = { ...usual, positive: positive ?? usual.positive, lower: models.map(({ key }) => key) };
  return backend.evaluate(isExample ? source : source.file, choices, !isExample || needsRows(source));
}

function evaluationOf(source: Source, setup: Setup): Promise<Evaluation> {
  const [known, key] = [evaluations.get(source) ?? new Map(), JSON.stringify([setup.positive, setup.lower])];
  const evaluation: Promise<Evaluation> = known.get(key) ?? evaluate(source, setup);
  evaluations.set(source, known.set(key, evaluation));
  evaluation.catch(() => known.delete(key));
  return evaluation;
}

function emptySession(): Omit<Evaluation, "summary"> {
  const session = new core.Session();
  return { session, query: queryOf(session) };
}

/** Returns a session for scores that come from no file. */
export async function newSession(): Promise<Omit<Evaluation, "summary">> {
  core ??= await backend.newInstance();
  return emptySession();
}

/** `stage` must have been called for a sandbox first, because it loads the core. */
export function drawSandbox(sandbox: Sandbox, held = emptySession()): Evaluation & { sandbox: Sandbox } {
  return { ...held, summary: held.query("sandbox", sandbox), sandbox };
}

async function trainPlane(plane: PlaneSetup): Promise<Evaluation & Partial<Stage>> {
  const held = await newSession();
  const answer = await train(plane, held.query);
  const summary = held.query("trained", answer);
  if (!summary) throw inputError("", refusalOf([answer]) ?? "", "");
  return { ...held, summary, plane, trained: [answer] };
}

/** Trains a plane. The function that it returns puts the plane into a stage, whose threshold stays. */
export async function withPlane(plane: PlaneSetup): Promise<(now: Stage) => Stage> {
  const trained = await trainPlane(plane);
  const fresh = trained.query("starting_settings").models;
  return ({ settings }) => {
    const { threshold = "none" } = settings.models[settings.selected] ?? {};
    // A score of the earlier learner is only a number to the new one.
    const kept =
      typeof threshold === "object" && "observed" in threshold
        ? { typed: String(Number(Number(threshold.observed).toPrecision(3))) }
        : threshold;
    const models = fresh.map((model) => manual(model, kept));
    return {
      ...trained,
      settings: { ...settings, models, selected: Math.min(settings.selected, models.length - 1) },
    };
  };
}

/** A lesson file may hold anything, so each part of its setup is checked. */
function valid<T>(value: T | undefined, name: string, isValid: (value: T) => boolean = () => true): T {
  if (value === undefined || !isValid(value)) throw new Error(`a value in "${name}" is not valid`);
  return value;
}

export async function stage(data: Step["data"], setup: Setup): Promise<Stage> {
  const evaluation =
    data === "sandbox"
      ? drawSandbox(valid({ ...SANDBOX, ...setup.sandbox }, "sandbox", isSandbox), await newSession())
      : data === "points"
        ? await trainPlane(valid({ ...PLANE, ...setup.plane }, "plane", isPlaneSetup))
        : await evaluationOf(data, setup);
  const [{ query }, { positive, lower, shares, time, stakes, view }] = [evaluation, setup];
  const fresh = query("starting_settings");
  const models = fresh.models.map((model, at) => {
    const typed = setup.thresholds?.[at];
    const move = { typed: currentSpelling(typed ?? "") };
    return typed ? valid(query("moved", { ...fresh, selected: at }, move) ?? undefined, "thresholds") : model;
  });
  const selected = valid(setup.model ?? 0, "model", (at) => at in models);
  const link = data === "points" ? "score" : null;
  const defaults = withSelected({ ...fresh, models, link, scale: setup.scale ?? fresh.scale }, selected);
  const settings = valid(fromStoredSettings({ stakes, ...view }, defaults, query), 'stakes" or "view');
  const lab = setup.lab && valid({ ...LAB, ...setup.lab }, "lab", isLabSetup);
  return {
    ...evaluation,
    settings: query("linked_thresholds", settings),
    positive,
    lower,
    shares,
    time,
    lab,
  };
}

function goalOf({ start, goal }: Step): Setup {
  return {
    ...start,
    ...goal,
    stakes: { ...start.stakes, ...goal.stakes },
    sandbox: { ...start.sandbox, ...goal.sandbox },
    lab: start.lab && { ...start.lab, ...goal.lab },
    plane: { ...start.plane, ...goal.plane },
  };
}

/** Returns a step's start and its goal. In a scene whose time moves the threshold, either of the two sets the other. */
export async function stagesOf(step: Step): Promise<[start: Stage, goal: Stage]> {
  const scene = sceneOf(step);
  const staged = async (setup: Setup, hasThreshold: boolean): Promise<Stage> => {
    const { time = 0, ...rest } = await stage(step.data, setup);
    const { query, settings } = rest;
    const swept =
      scene && rest.summary.has_positive ? query("step_at", drawingAt(scene, settings), time) : null;
    if (swept === null) return { ...rest, time };
    const model = hasThreshold ? null : query("moved", settings, { step: swept });
    return model ? { ...rest, settings: withModel(settings, settings.selected, model) } : rest;
  };
  const [{ start, goal }, isTyped] = [step, step.start.thresholds !== undefined];
  return Promise.all([
    staged(start, isTyped),
    staged(goalOf(step), goal.thresholds !== undefined || (isTyped && goal.time === undefined)),
  ]);
}
