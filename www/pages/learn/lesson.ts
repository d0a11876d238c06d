import type { ChartName, Metric, Sandbox, Scale } from "../../core/core.ts";
import { SCENES } from "../../panels/scene/use-player.ts";
import type { ExampleName } from "../../samples/examples.ts";
import type { Shares } from "../../state/state.ts";
import type { StoredSettings } from "../../state/stored-settings.ts";
import type { LabSetup } from "./experiments.ts";
import type { PlaneSetup } from "./plane.ts";

// The lessons are the JSON files in www/lessons, which docs/lessons.md describes.

/** A setup is a state of the panels. Anything that it leaves out has its default value. */
export interface Setup {
  positive?: string;
  lower?: boolean;
  model?: number;
  /** Each model has a threshold, as it would be typed. */
  thresholds?: string[];
  scale?: Scale;
  stakes?: StoredSettings["stakes"];
  /** This holds any other setting, such as a goal. */
  view?: StoredSettings;
  sandbox?: Partial<Sandbox>;
  lab?: Partial<LabSetup>;
  plane?: Partial<PlaneSetup>;
  shares?: Shares;
  /** A scene stands at this time, from 0 to 1. */
  time?: number;
}

export const isTime = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;

/** A lesson file may bring its own data. */
export interface OwnData {
  file: File;
  about?: string;
  positive?: string;
  group?: string;
}

/** A check asks for either a number, such as "tp" or "auc", or a choice. */
export interface Check {
  number?: string;
  choices?: { text: string; why?: string; right?: boolean }[];
  /** These panels would give the answer away, so they appear only after it. */
  hides?: string[];
}

export interface Step {
  id: string;
  data: ExampleName | "sandbox" | "points" | OwnData;
  panels: string[];
  metrics?: Metric[];
  /** This metric's cells stay marked in the matrix. */
  marks?: Metric;
  start: Setup;
  /** The goal holds what the action changes. */
  goal: Setup;
  /** Only these sliders of the sandbox are shown. */
  dials?: (keyof Sandbox)[];
  /** The heading states the idea. Without one, the question takes its place. */
  heading?: string;
  text?: string;
  formulas?: string[];
  question?: string;
  /** The student may sketch the curve on the scene. */
  sketch?: boolean;
  action: string;
  /** A button with this text does the action. */
  button?: string;
  check?: Check;
  answer: string;
}

export interface Lesson {
  id: string;
  title: string;
  about?: string;
  /** The list of lessons shows a built-in lesson under this heading. */
  part?: string;
  /** These three SVG paths are drawn in ink, in the positive class's hue, and in the negative class's. */
  picture?: string[];
  steps: Step[];
  /** These sentences make a last step. */
  remember?: string[];
}

/** The lessons are in the order of their file names. */
export const LESSONS = Object.values(
  import.meta.glob<Lesson>("../../lessons/*.json", { eager: true, import: "default" }),
);

export const REMEMBER = "remember";

export function stepIdsOf({ steps, remember }: Lesson): string[] {
  return [...steps.map(({ id }) => id), ...(remember ? [REMEMBER] : [])];
}

/** The tour comes before lesson 1, and a lecturer's own lesson has no number either. */
export function numberedTitle(lesson: Lesson): string {
  const number = LESSONS.indexOf(lesson);
  return number > 0 ? `${number}. ${lesson.title}` : lesson.title;
}

export function sceneOf({ panels = [] }: Partial<Step>): ChartName | undefined {
  return SCENES.find((scene) => panels.includes(scene));
}

/** An entry names one step of a lesson, or its summary. */
export interface Entry {
  lesson: Lesson;
  step: string;
}

export const entriesOf = (lesson: Lesson): Entry[] => stepIdsOf(lesson).map((step) => ({ lesson, step }));

export const stepOf = ({ lesson, step }: Entry): Step | undefined =>
  lesson.steps.find(({ id }) => id === step);

/** A list shows a heading before its numbers are known. */
export function headingOf(entry: Entry): string {
  const { heading, question = "What to remember" } = stepOf(entry) ?? {};
  return (heading ?? question).replace(/\{[*+-](.*?)\}/g, "$1").replace(/\{.*?\}/g, "…");
}
