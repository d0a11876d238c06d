// What a lesson is made of. The lessons themselves are the JSON files in www/lessons; see docs/lessons.md.
import type { Metric, Sandbox, Scale, Stakes, View } from "../core.ts";
import type { ExampleName } from "../samples/examples.ts";
import type { Curve, Shares } from "../state.ts";
import type { LabSetup } from "./experiments.ts";

export type Panel =
  | Curve
  | "rule"
  | "models"
  | "next-case"
  | "scores"
  | "counts"
  | "weights"
  | "slips"
  | "sandbox"
  | "costs"
  | "trade"
  | "classes"
  | "designs"
  | "splits"
  | "accuracies"
  | "recalls"
  | "learning";

/** A state of the live panels. What it leaves out is as in a freshly opened file. */
export interface Setup {
  positive?: string;
  lower?: boolean;
  model?: number;
  /** One for each model, as it would be typed. */
  thresholds?: string[];
  scale?: Scale;
  stakes?: Stakes;
  /** Any other part of the view, such as a goal. */
  view?: Partial<View>;
  sandbox?: Partial<Sandbox>;
  lab?: Partial<LabSetup>;
  shares?: Shares;
}

export interface Step {
  id: string;
  data: ExampleName | "sandbox";
  panels: Panel[];
  metrics?: Metric[];
  /** A metric whose cells stay marked in the matrix. */
  marks?: Metric;
  start: Setup;
  /** What the action changes. */
  goal: Setup;
  question: string;
  action: string;
  /** Offers the action as a button with this text. */
  button?: string;
  answer: string;
}

export interface Lesson {
  id: string;
  title: string;
  about: string;
  steps: Step[];
}

/** In the order of their file names. */
export const LESSONS = Object.values(
  import.meta.glob<Lesson>("../lessons/*.json", { eager: true, import: "default" }),
);
