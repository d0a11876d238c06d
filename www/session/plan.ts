// A plan says how to read some files, and which settings to start with.
import { type Checks, type Choices, type FilePreview, isSame, type Question } from "../core/core.ts";
import type { Saved } from "../io/saved.ts";
import { exampleOf, withPresets } from "../samples/examples.ts";
import { carriedOver, type Evaluated, recalled, remembered } from "../state/carried.ts";
import type { Route } from "../state/route.ts";
import { STARTING_LAYOUT, type State, type ThresholdsByTask, withCalibration } from "../state/state.ts";
import { currentLayout, packed, RULES, type Stored, toStoredState } from "../state/stored.ts";
import { alignedSettings, fromStoredSettings, validated } from "../state/stored-settings.ts";
import { knownAnswers } from "./answers.ts";
import type { FileEvaluation, LoadedFiles } from "./files.ts";

export interface Open extends FileEvaluation {
  loaded: LoadedFiles;
  previews: FilePreview[];
  state: State;
  /** The stored analysis had answered these questions, so they are answered again without being asked for. */
  resumed: Question[];
  /** The first screen runs on the viewer and has no rows, until `complete` in viewer.ts has run. */
  isInViewer?: boolean;
}

export interface Plan extends Partial<Stored> {
  choices: Choices;
  /** A plan that continues keeps what the user has set in the open analysis. */
  continues?: boolean;
  /** The user changes an analysis whose numbers are on the screen. */
  isChange?: boolean;
}

/** Up to this many rows, resampling is quick enough to start by itself. */
const QUICK_ROWS = 30_000;

export function hasFewRows({ previews }: Open): boolean {
  return previews.every((file) => file.rows <= QUICK_ROWS);
}

export function continuing({ state: { example, sheets, choices } }: Open): Plan {
  return { example, sheets, choices, continues: true };
}

function evaluatedOf({ state, summary, loaded }: Open): Evaluated {
  return { settings: state.settings, summary, workbooks: loaded.workbooks };
}

/** Returns the thresholds of all tasks, the open one included. */
export function tasksOf(open: Open): ThresholdsByTask {
  return remembered(open.state.otherTasks, evaluatedOf(open));
}

export function sheetsKey(workbooks: Evaluated["workbooks"]): string {
  return JSON.stringify(workbooks.map(({ file, sheet }) => [file, sheet]));
}

/** Returns the choices on all the sheets that the user has seen, the open ones included. */
export function choicesBySheets({ state, loaded }: Open): State["otherSheets"] {
  const isWorkbook = loaded.workbooks.some(({ sheets }) => sheets.length > 1);
  return isWorkbook ? { ...state.otherSheets, [sheetsKey(loaded.workbooks)]: state.choices } : {};
}

/** Only new files are stopped by the checks' questions. */
export function checksFor({ example, view, isChange }: Plan): Checks {
  return example || view?.models || isChange ? "skip" : "run";
}

export function storedOf({ state, loaded, summary }: Open): Stored {
  const [files, models] = [loaded.files.map(({ name }) => name), summary.models.map(({ key }) => key)];
  return { ...toStoredState(state), files, models };
}

/** This asks the core, so unlike `storedOf` it cannot be used after a panic. */
export function storedWithResults(open: Open): Stored {
  const { state, query, rows } = open;
  const answers = rows.resampled.size > 0 ? knownAnswers(rows, query("questions", state.settings)) : [];
  return {
    ...storedOf(open),
    finished: [...new Set(answers.flatMap(({ question }) => Object.keys(question)))],
  };
}

export function savedOf(open?: Open): Saved {
  return { files: open?.loaded.files ?? [], state: open ? storedWithResults(open) : null };
}

export function explorerRoute(stored: Stored, rows?: string): Route {
  return { page: "explore", state: packed(stored), rows };
}

/** `fits` is false if the plan has stored settings that could not be used. */
export function startOf(
  { query, summary, previews, loaded }: Omit<Open, "state" | "resumed">,
  plan: Plan,
  open?: Open,
): Pick<Open, "state" | "resumed"> & { fits: boolean } {
  const { example = null, sheets = {}, choices, view, threshold, finished = [] } = plan;
  const before = plan.continues ? open : undefined;
  const starting = query("starting_settings");
  // The vocabulary and the matrix's layout are the user's habits, so they outlast the files.
  const { terms, matrix } = view || !open ? starting : open.state.settings;
  const preset = example ? withPresets(starting, example) : starting;
  const fresh = {
    ...(example && exampleOf(example).tab === "calibration" ? withCalibration(preset) : preset),
    terms,
    matrix,
  };
  const keys = summary.models.map(({ key }) => key);
  const columns =
    plan.rules === RULES ? [] : previews.flatMap((file) => file.columns.map(({ full_name }) => full_name));
  const stored = fromStoredSettings(alignedSettings(plan, keys, fresh, columns), fresh, query);
  const now = { settings: fresh, summary, workbooks: loaded.workbooks };
  const usual = before ? carriedOver(now, evaluatedOf(before)) : fresh;
  const [own, otherTasks] = recalled(before ? tasksOf(before) : (plan.otherTasks ?? {}), {
    ...now,
    settings: usual,
  });
  const isConfirmed = Boolean(example || view?.models || !summary.doubt);
  const layout = {
    ...STARTING_LAYOUT,
    isConfirmed,
    intervals: Boolean(view) || !example,
    tab: (example && !view && exampleOf(example).tab) || STARTING_LAYOUT.tab,
    ...before?.state.layout,
    // Another sheet has other columns, so its roles are not confirmed yet.
    ...(before && !isSame(before.state.sheets, sheets) && { isConfirmed }),
    ...currentLayout(plan.layout),
  };
  const { [sheetsKey(loaded.workbooks)]: _, ...otherSheets } = before
    ? choicesBySheets(before)
    : (plan.otherSheets ?? {});
  const chosen = stored ?? validated(own, query) ?? usual;
  const settings =
    threshold === undefined ? query("linked_thresholds", chosen) : query("with_threshold", chosen, threshold);
  const questions = stored ? query("questions", settings) : [];
  const resumed = questions.filter((question) => finished.some((name) => name in question));
  return {
    state: { example, sheets, choices, settings, layout, otherTasks, otherSheets },
    resumed,
    fits: !view || stored !== undefined,
  };
}
