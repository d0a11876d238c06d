// A lecturer's lesson is checked as it opens. docs/lessons.md describes the format.
import { METRICS } from "../../core/core.ts";
import { SCENES } from "../../panels/scene/use-player.ts";
import { EXAMPLES } from "../../samples/examples.ts";
import { isAmong, isListOf, isObject, isWhole } from "../../state/guards.ts";
import { checkFields, type Fields, formatUpTo, notOpened, require } from "./file-fields.ts";
import { isTime, type Lesson, type OwnData, REMEMBER, type Step, sceneOf } from "./lesson.ts";
import { PANEL_NAMES } from "./panels.tsx";
import { SLIDERS } from "./sandbox-settings.ts";
import { stagesOf } from "./stage.ts";
import { checkTexts } from "./texts.ts";

/** Format 2 only adds fields, so a lesson of format 1 is read in the same way. */
const FORMAT = 2;
const MOST_STEPS = 50;
const MOST_DATA_SETS = 10;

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
  lesson_format: formatUpTo(FORMAT),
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

/** A redirect to another origin is refused too. */
export async function fetchBeside(url: URL, name: string): Promise<File> {
  const isBeside = url.origin === new URL(document.baseURI).origin;
  require(isBeside, `${url} is on another site, and only files beside this page are fetched`);
  const response = await fetch(url, { mode: "same-origin", cache: "no-cache" }).catch(() => undefined);
  require(response?.ok, `${url.pathname} could not be fetched`);
  return new File([await response.blob()], name);
}

/** A lesson has a place for its errors to name. Its data are among the given files, or at addresses relative to `base`. */
interface Origin {
  place: string;
  base: URL;
  given: File[];
}

/** A bare percent sign is part of the name, as it is for a browser. */
export const fileNameOf = (url: string): string =>
  (url.split(/[?#]/)[0]?.split("/").at(-1) ?? "").replace(/(%[0-9a-f]{2})+/gi, (code) =>
    decodeURIComponent(code),
  );

/** The file is named by its whole address, because two addresses may end in the same name. */
async function dataFile(url: string, { base, given }: Origin, urls: string[]): Promise<File> {
  const [whole, short] = [encodeURIComponent(url), fileNameOf(url)];
  const isShared = urls.some((other) => other !== url && fileNameOf(other) === short);
  const own = given.find(({ name }) => name === whole || (name === short && !isShared));
  if (own) return new File([own], whole);
  return fetchBeside(new URL(url, base), whole).catch((error: Error) => {
    throw Object.assign(error, { lacks: isShared ? whole : short });
  });
}

async function ownData(sets: object, origin: Origin): Promise<[Map<string, OwnData>, File[]]> {
  const checked = Object.entries(sets).map(([name, value]) => {
    const set = checkFields<{ csv?: string; url?: string }>(value, DATA, `the data set ${name}`);
    require((set.csv === undefined) !==
      (set.url === undefined), `the data set ${name} needs either "csv" or "url"`);
    return { name, ...set };
  });
  const [own, files] = [new Map<string, OwnData>(), new Map<string, File>()];
  const urls = checked.flatMap(({ url }) => url ?? []);
  for (const url of new Set(urls)) files.set(url, await dataFile(url, origin, urls));
  for (const { name, csv, url = "", ...rest } of checked)
    own.set(name, { ...rest, file: new File([csv ?? files.get(url) ?? ""], name) });
  return [own, [...files.values()]];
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

/** Returns the lesson, and the files of its data. If one of those is missing, the error names it in `lacks`. */
export async function readLesson(json: unknown, origin: Origin): Promise<[Lesson, File[]]> {
  let { place } = origin;
  try {
    const lesson = checkFields<Lesson & { data?: object }>(json, LESSON, "the lesson");
    const [[own, files], steps] = [await ownData(lesson.data ?? {}, origin), [] as Step[]];
    for (const [at, step] of lesson.steps.entries()) {
      place = `${origin.place}, step ${at + 1}${typeof step?.id === "string" ? ` ("${step.id}")` : ""}`;
      require(steps.every(({ id }) => id !== step?.id), "an earlier step has the same ID");
      require(!lesson.remember ||
        step?.id !== REMEMBER, 'the last step, which shows "remember", has this ID');
      steps.push(await checkStep(step, own));
    }
    return [{ ...lesson, steps }, files];
  } catch (thrown) {
    throw { ...notOpened("lesson", place, thrown), lacks: isObject(thrown) ? thrown.lacks : undefined };
  }
}
