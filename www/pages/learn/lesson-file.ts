// A lecturer's lesson is checked as it opens. docs/lessons.md describes the format.
import { inputError, METRICS, messageOf } from "../../core/core.ts";
import { SCENES } from "../../panels/scene/use-player.ts";
import { EXAMPLES } from "../../samples/examples.ts";
import { isAmong, isListOf, isObject, isWhole } from "../../state/guards.ts";
import { isTime, type Lesson, type OwnData, REMEMBER, type Step, sceneOf } from "./lesson.ts";
import { PANEL_NAMES } from "./panels.tsx";
import { SLIDERS } from "./sandbox-settings.ts";
import { stagesOf } from "./stage.ts";
import { checkTexts } from "./texts.ts";

/** Format 2 only adds fields, so a lesson of format 1 is read in the same way. */
const FORMAT = 2;
const MOST_BYTES = 2e6;
const MOST_STEPS = 50;
const MOST_DATA_SETS = 10;

/** A field has a test, the words for what passes it, and whether it may be left out. */
type Fields = Record<string, [test: (value: unknown) => boolean, wanted: string, isOptional?: true]>;

const isText = (value: unknown): boolean => typeof value === "string" && value !== "" && value.length <= 1000;
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const TEXT = [isText, "a text of at most 1,000 characters"] as const;
const OBJECT: Fields[string] = [isObject, "an object", true];
const among = (names: readonly string[]): [(value: unknown) => boolean, string] => [
  (value) => isListOf(value, (name) => isAmong(names, name)),
  `a list with any of ${names.join(", ")}`,
];
const listOfLength = (least: number, most: number, noun: string): [(value: unknown) => boolean, string] => [
  (value) => Array.isArray(value) && isWhole(value.length, least, most),
  `a list of ${least} to ${most} ${noun}`,
];

const textsUpTo = (most: number): Fields[string] => [
  (value) => isListOf(value, isText) && isWhole(value.length, 1, most),
  `a list of 1 to ${most} texts`,
  true,
];

const LESSON: Fields = {
  lesson_format: [
    (value) => isWhole(value, 1, FORMAT),
    `at most ${FORMAT}, which is the newest format that this ROC Explorer reads`,
  ],
  id: [...TEXT],
  title: [...TEXT],
  about: [...TEXT, true],
  part: [...TEXT, true],
  picture: [(paths) => isListOf(paths, (path) => typeof path === "string"), "a list of SVG paths", true],
  data: [
    (value) => isObject(value) && Object.keys(value).length <= MOST_DATA_SETS,
    `an object with at most ${MOST_DATA_SETS} data sets`,
    true,
  ],
  steps: listOfLength(1, MOST_STEPS, "steps"),
  remember: textsUpTo(6),
};
const DATA: Fields = {
  csv: [(value) => typeof value === "string", "a text", true],
  url: [...TEXT, true],
  about: [...TEXT, true],
  positive: [...TEXT, true],
  group: [...TEXT, true],
};
const SETUP: Fields = {
  thresholds: [(value) => isListOf(value, isText), 'a list of texts, such as ["0.5"]', true],
  model: [Number.isInteger, "a whole number", true],
  positive: [...TEXT, true],
  time: [isTime, "a number from 0 to 1", true],
  lower: [isFlag, "true or false", true],
  scale: [(value) => isAmong(["score", "rank"], value), "score or rank", true],
  shares: [(value) => isAmong(["count", "of_row", "of_column"], value), "count, of_row or of_column", true],
  ...Object.fromEntries(["stakes", "view", "sandbox", "lab", "plane"].map((name) => [name, OBJECT])),
};
const STEP: Fields = {
  id: [...TEXT],
  data: [...TEXT],
  panels: among(Object.keys(PANEL_NAMES)),
  metrics: [...among(METRICS), true],
  marks: [(value) => isAmong(METRICS, value), "a metric", true],
  start: OBJECT,
  goal: OBJECT,
  dials: [...among(SLIDERS.map(([key]) => key)), true],
  heading: [...TEXT, true],
  text: [...TEXT, true],
  formulas: textsUpTo(4),
  question: [...TEXT, true],
  sketch: [isFlag, "true or false", true],
  action: [...TEXT],
  button: [...TEXT, true],
  check: OBJECT,
  answer: [...TEXT],
};
const CHECK: Fields = {
  number: [...TEXT, true],
  choices: [...listOfLength(2, 6, "choices"), true],
  hides: [...among(Object.keys(PANEL_NAMES)), true],
};
const CHOICE: Fields = { text: [...TEXT], why: [...TEXT, true], right: [isFlag, "true or false", true] };

function require(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Error(message);
}

function checkFields<T>(value: unknown, fields: Fields, name: string): T {
  require(isObject(value), `${name} must be an object`);
  for (const [field, [test, wanted, isOptional]] of Object.entries(fields))
    require(field in value ? test(value[field]) : isOptional, `"${field}" of ${name} must be ${wanted}`);
  const unknown = Object.keys(value).find((field) => !Object.hasOwn(fields, field));
  require(!unknown, `${name} has no field "${unknown}". Its fields are ${Object.keys(fields).join(", ")}`);
  return value as T;
}

/** A redirect to another origin is refused too. */
async function fetchBeside(url: URL, name: string): Promise<File> {
  const isBeside = url.origin === new URL(document.baseURI).origin;
  require(isBeside, `${url} is on another site, and only files beside this page are fetched`);
  const response = await fetch(url, { mode: "same-origin", cache: "no-cache" }).catch(() => undefined);
  require(response?.ok, `${url.pathname} could not be fetched`);
  return new File([await response.blob()], name);
}

async function ownData(name: string, value: unknown, base: URL): Promise<OwnData> {
  const { csv, url, ...rest } = checkFields<{ csv?: string; url?: string }>(
    value,
    DATA,
    `the data set ${name}`,
  );
  require((csv === undefined) !== (url === undefined), `the data set ${name} needs either "csv" or "url"`);
  const file = url ? await fetchBeside(new URL(url, base), name) : new File([csv ?? ""], name);
  return { ...rest, file };
}

async function checkStep(value: unknown, own: Map<string, OwnData>): Promise<Step> {
  const written = checkFields<Step & { data: string }>(value, STEP, "a step");
  const names = [...own.keys(), "sandbox", "points", ...Object.keys(EXAMPLES)];
  require(names.includes(written.data), `"data" must be one of ${names.join(", ")}`);
  const [start, goal] = (["start", "goal"] as const).map((name) =>
    checkFields<object>(written[name] ?? {}, SETUP, `"${name}"`),
  );
  const step = { ...written, start, goal, data: own.get(written.data) ?? written.data } as Step;
  if (step.check) {
    const { number, choices } = checkFields<Required<Step>["check"]>(step.check, CHECK, '"check"');
    require(!number !== !choices, '"check" needs either "number" or "choices"');
    for (const choice of choices ?? []) checkFields(choice, CHOICE, "a choice");
    require(choices?.some(({ right }) => right) ?? true, 'one choice must have "right": true');
  }
  require(step.heading ?? step.question, 'a step needs a "heading" or a "question"');
  require(SCENES.filter((scene) => step.panels.includes(scene)).length <=
    1, "a step may have only one scene");
  require(!step.sketch || sceneOf(step) === "sweep", '"sketch" needs the panel sweep');
  require(sceneOf(step) ||
    (step.start.time ?? step.goal.time) === undefined, '"time" needs a scene among the panels');
  const stages = await stagesOf(step);
  for (const panel of step.panels) {
    const [fits, wanted] = PANEL_NAMES[panel] ?? [];
    require(stages.some((stage) => fits?.(stage)), `the panel ${panel} needs ${wanted}`);
  }
  checkTexts(step, ...stages);
  return step;
}

/** `source` is a file that the user opened, or an address beside the site. */
export async function readLesson(source: File | string): Promise<Lesson> {
  let place = typeof source === "string" ? source : source.name;
  try {
    const [name, base] = [place, new URL(typeof source === "string" ? source : "", document.baseURI)];
    const file = typeof source === "string" ? await fetchBeside(base, name) : source;
    require(file.size <= MOST_BYTES, "a lesson may have at most 2 MB");
    const lesson = checkFields<Lesson & { data?: object }>(
      JSON.parse(await file.text()),
      LESSON,
      "the lesson",
    );
    const [own, steps] = [new Map<string, OwnData>(), [] as Step[]];
    for (const [name, value] of Object.entries(lesson.data ?? {}))
      own.set(name, await ownData(name, value, base));
    for (const [at, step] of lesson.steps.entries()) {
      place = `${name}, step ${at + 1}${typeof step?.id === "string" ? ` ("${step.id}")` : ""}`;
      require(steps.every(({ id }) => id !== step?.id), "an earlier step has the same ID");
      require(!lesson.remember ||
        step?.id !== REMEMBER, 'the last step, which shows "remember", has this ID');
      steps.push(await checkStep(step, own));
    }
    return { ...lesson, steps };
  } catch (thrown) {
    const message = `${thrown instanceof SyntaxError ? "this is not valid JSON: " : ""}${messageOf(thrown)}`;
    throw inputError(place, message.replace(/\.?$/, "."), "The lesson was not opened.");
  }
}
