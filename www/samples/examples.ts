// scripts/make_examples.py writes the CSV files in this folder.

import type { Choices, Scale, Settings } from "../core/core.ts";
import { fetchPart } from "../core/module.ts";

const URLS = import.meta.glob<string>("./*.csv", { query: "?url", import: "default", eager: true });

/** An example's rows are in the CSV file of the same name. */
interface Example {
  title: string;
  about: string;
  scale?: Scale;
  /** These choices settle what would otherwise be inferred, with a warning. */
  choices?: Choices;
  /** The models start at these thresholds, where 0.5 would show little. */
  thresholds?: string[];
  /** The example opens in this view. */
  tab?: string;
  /** Such a file holds features and not scores, so the explorer does not list it. */
  isForLab?: true;
  /** A lesson gives a verdict on this example, which takes its rows. */
  isCompared?: true;
}

const WISCONSIN = "Wisconsin breast cancer data (Wolberg, Mangasarian, Street and Street; UCI, CC BY 4.0).";

export const EXAMPLES = {
  spam: {
    title: "Two spam filters (synthetic)",
    choices: { positive: "spam" },
    about: "200 invented emails.",
  },
  biopsies: {
    title: "Two markers whose curves cross",
    thresholds: ["0.3", "0.022"],
    isCompared: true,
    about: `These two of 30 measurements were picked to show a crossing. ${WISCONSIN}`,
  },
  classifiers: {
    title: "Two trained classifiers",
    isCompared: true,
    about: `Probabilities from 5-fold cross-validation on four measurements. ${WISCONSIN}`,
  },
  rollout: {
    title: "Should the candidate replace it? (synthetic)",
    about: "Synthetic: 2,400 invented subscribers. The candidate wins overall, but search for weak slices.",
    choices: { positive: "cancels" },
    tab: "compare",
  },
  payments: {
    title: "Rare positives (synthetic)",
    about: "Synthetic: 10,000 invented payments, of which 1% are fraud.",
    scale: "rank",
    thresholds: ["0.05", "0.05"],
  },
  risks: {
    title: "A miscalibrated risk model (synthetic)",
    about:
      "Synthetic: 1,500 invented patients, with a local model and one from a hospital where the disease is more common.",
    thresholds: ["0.2", "0.2"],
    tab: "calibration",
  },
  loans: {
    title: "Groups, splits and a budget (synthetic)",
    choices: {
      positive: "default",
      groups: ["region"],
      filters: [{ column: "split", operator: "is", value: "test" }],
      cluster: "customer",
      roles: ["age", "amount"].map((column) => ({ column, role: "unused" as const })),
    },
    about:
      "Synthetic: 4,000 invented loans, with a region, an age, a date, a customer, an amount and a split.",
    thresholds: ["0.3", "0.3"],
    tab: "groups",
  },
  twenty: {
    title: "20 cases to count by eye (synthetic)",
    about: "Synthetic: 20 invented patients, few enough to count by eye.",
  },
  extremes: {
    title: "A perfect test and a coin (synthetic)",
    about: "Synthetic: 20 invented patients, with an ordinary test, a perfect one and shuffled scores.",
  },
  parts: {
    title: "A table of counts (synthetic)",
    choices: {
      positive: "faulty",
      lower: ["parts.csv:quality"],
      roles: [{ column: "count", role: "count" }],
    },
    about: "Synthetic: 10,000 invented parts, of which 10 are faulty. Each line stands for many.",
  },
  digits: {
    title: "Ten classes: handwritten digits",
    about:
      "A logistic regression, trained on 300 other images. Handwritten digits (Alpaydin and Kaynak; UCI, CC BY 4.0).",
  },
  fingerprints: {
    title: "A fingerprint reader (synthetic)",
    choices: { positive: "member" },
    about: "Synthetic: 400 invented attempts at a fingerprint reader.",
  },
  measurements: {
    title: "569 biopsies, 30 measurements",
    about: `All 30 measurements. ${WISCONSIN}`,
    isForLab: true,
  },
  rare: {
    title: "A rare disease, 4 tests (synthetic)",
    about: "Synthetic: 400 invented patients, of whom 20 are sick.",
    isForLab: true,
  },
} satisfies Record<string, Example>;

export type ExampleName = keyof typeof EXAMPLES;

/** The page opens on this example, and keeps its first screen short. */
export const OPENING: ExampleName = "spam";

export async function fetchFile(url: string, name: string): Promise<File> {
  return new File([await (await fetchPart(url)).blob()], name);
}

export function exampleFile(name: ExampleName): Promise<File> {
  return fetchFile(URLS[`./${name}.csv`] ?? "", `${name}.csv`);
}

export const exampleOf = (name: ExampleName): Example => EXAMPLES[name];
export const choicesOf = (name: ExampleName): Choices => exampleOf(name).choices ?? {};

export function withPresets(settings: Settings, name: ExampleName): Settings {
  const { scale = settings.scale, thresholds = [] } = exampleOf(name);
  const models = settings.models.map((model, at) => {
    const typed = thresholds[at];
    return typed ? { ...model, threshold: { typed }, origin: "manual" as const } : model;
  });
  return { ...settings, scale, models };
}
