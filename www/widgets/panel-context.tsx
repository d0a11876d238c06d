// Every panel reads the same context, so the explorer and the lessons can show the same panels.

import { createContext, type JSX, type RenderableProps } from "preact";
import { useContext, useMemo } from "preact/hooks";
import {
  type AnalysisSettings,
  type Answer,
  type AnswerView,
  type ChartLayers,
  type Choices,
  type FilePreview,
  isSame,
  type Metric,
  type Move,
  type OperatingPoint,
  type Reply,
  type Settings,
  type Variant,
  VOCABULARIES,
  type Vocabulary,
} from "../core/core.ts";
import type { Evaluation } from "../session/files.ts";
import { type ChangeOfChoices, type Layout, withModel, withOwn } from "../state/state.ts";
import { hasFollowers } from "../state/thresholds.ts";
import { type AnalysisName, type Answers, viewsOf } from "./use-answers.ts";

export type Choose = (change: ChangeOfChoices) => void;

export interface PanelInput extends Evaluation {
  settings: Settings;
  layout: Layout;
  layers: ChartLayers;
  /** The charts draw these answers. */
  answers: Answer[];
  tasks?: Partial<Record<AnalysisName, Answers>>;
  /** A lesson may fix which metrics are shown, and whose cells stay marked in the matrix. */
  metrics?: Metric[];
  marks?: Metric;
  change(next: (settings: Settings) => Settings): void;
  arrange(change: Partial<Layout>): void;
  /** With a model, that model is selected too. */
  setPositive(name: string | null, model?: number): void;
  /** A lesson's example cannot be read in another way, so this is absent there. */
  choose?: Choose;
  /** Opens Export for the purpose with this title. An element has no Export. */
  onExport?(purpose: string): void;
  choices?: Choices;
  previews?: FilePreview[];
  endedWork?: number;
  /** Does something that the first screen's small core cannot. */
  whenComplete?(act: () => void): void;
  /** An element may show one view with no tabs, and so with no way to the others. */
  isOnlyView?: boolean;
}

export interface PanelContext extends PanelInput {
  point: OperatingPoint;
  words: Vocabulary;
  /** This key changes with every setting apart from the thresholds. */
  baseKey: string;
  set(change: Partial<Settings>): void;
  setOwn<Name extends keyof AnalysisSettings>(name: Name, change: Partial<AnalysisSettings[Name]>): void;
  /** Returns whether the move gave a valid threshold. */
  move(how: Move): boolean;
}

export const Panels = createContext<PanelContext | undefined>(undefined);

export function usePanel(): PanelContext {
  return useContext(Panels) as PanelContext;
}

export function usePanelContext(input: PanelInput): PanelContext {
  const { query, settings } = input;
  const point = useMemo(() => query("point", settings, settings.selected), [query, settings]);
  const models = settings.models.map(({ name, style, origin }) => [name, style, origin]);
  const baseKey = JSON.stringify({ ...settings, models });
  const change: PanelInput["change"] = (next) =>
    input.change((old) => {
      const settings = next(old);
      return [old, settings].some(hasFollowers) ? query("linked_thresholds", settings) : settings;
    });
  const move = (how: Move): boolean => {
    // `change` calls its argument at once, so this is set before it is returned.
    let isValid = false;
    change((settings) => {
      const model = query("moved", settings, how);
      isValid = model !== null;
      const isMoved = model && !isSame(model, settings.models[settings.selected]);
      return isMoved ? withModel(settings, settings.selected, model) : settings;
    });
    return isValid;
  };
  const words = VOCABULARIES.find(({ terms }) => terms === settings.terms) as Vocabulary;
  return {
    ...input,
    point,
    words,
    baseKey,
    change,
    move,
    set: (part) => change((old) => ({ ...old, ...part })),
    setOwn: (name, part) => change((old) => withOwn(old, name, part)),
  };
}

/** These children do not render again while a threshold is dragged, so they must not show one.
 * They do follow the analyses that `follows` names. */
export function Unmoved({
  children,
  follows = [],
}: RenderableProps<{ follows?: AnalysisName[] }>): JSX.Element {
  const context = usePanel();
  const key = [context.baseKey, context.layout, context.session, context.summary, context.endedWork];
  const tasks = follows
    .map((name) => context.tasks?.[name])
    .flatMap((task) => [task?.key, task?.answers, task?.share, task?.refusal]);
  return useMemo(() => <Panels.Provider value={context}>{children}</Panels.Provider>, [...key, ...tasks]);
}

/** Asks the core for something that no threshold changes, so that a drag does not ask again. */
export function useQuery<
  Name extends
    | "decision"
    | "contest"
    | "caveat"
    | "design"
    | "short_names"
    | "auc_intervals"
    | "auc_inference",
>(name: Name): Variant<Reply, Name> {
  const { query, settings, baseKey } = usePanel();
  return useMemo(() => Reflect.apply(query, undefined, [name, settings]), [query, baseKey]);
}

export function useViews<Name extends AnalysisName>(name: Name): Variant<AnswerView, Name>[] {
  const { query, settings, answers, baseKey } = usePanel();
  return useMemo(() => viewsOf(name, answers, query, settings), [query, answers, baseKey]);
}

/** Returns a view that the page computes from its own sweeps, so that it follows the slider. */
export function liveView<Name extends AnalysisName>(
  name: Name,
  { query, settings }: Pick<PanelInput, "query" | "settings">,
): Variant<AnswerView, Name> | undefined {
  const view = query("live_view", settings, name);
  return view ? Reflect.get(view, name) : undefined;
}
