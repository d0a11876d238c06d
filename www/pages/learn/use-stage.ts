import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ChartLayers, Design, Settings } from "../../core/core.ts";
import type { Sketch } from "../../panels/scene/scene.tsx";
import { drawingAt, type Player, usePlayer } from "../../panels/scene/use-player.ts";
import type { Route } from "../../state/route.ts";
import { STARTING_LAYOUT } from "../../state/state.ts";
import { type PanelContext, usePanelContext } from "../../widgets/panel-context.tsx";
import { type Answers, useAnswers } from "../../widgets/use-answers.ts";
import { questionsOf } from "./experiments.ts";
import { type Step, sceneOf } from "./lesson.ts";
import { type Stage, stage } from "./stage.ts";
import { type PageProps, stageLink } from "./stage-link.ts";
import { type PlaneControl, usePlane } from "./use-plane.ts";

export interface Staged {
  now: Stage;
  setNow(stage: Stage): void;
  context: PanelContext;
  training: Answers;
  plane: PlaneControl;
  /** A lesson shows only the designs that it mentions. */
  designs?: Design[];
  dials?: Step["dials"];
  player?: Player;
  /** The scene stands at this time when the step's goal is reached. */
  restsAt?: number;
  sketch?: Sketch;
  onSketch?(sketch: Sketch): void;
}

export const Stages = createContext<Staged | undefined>(undefined);

export const useStaged = (): Staged => useContext(Stages) as Staged;

interface StageProps extends PageProps {
  data: Step["data"] | "own";
  first: Stage;
  /** The address holds whatever differs from this stage. Without it, the address always holds the state. */
  start?: Stage;
  goal?: Stage;
}

/** A step that lists the models needs no legend. Beside their ranks, each model has its own interval. */
export function layersOf({ goal }: Settings, panels: string[] = []): ChartLayers {
  const [compares, intervals] = [panels.includes("verdict_roc"), panels.includes("verdict_ranks")];
  return {
    teaches: true,
    cost_line: goal.aim === "cost",
    hides_legend: panels.includes("models") || compares,
    compares,
    intervals,
  };
}

export function useStage(
  { store, route, data, first, start, goal }: StageProps,
  step?: Partial<Step>,
): Staged {
  const [now, setNow] = useState(first);
  const training = useAnswers(now.rows, questionsOf(now, step?.panels));
  // A lecturer's layout of the matrix holds in the lessons too.
  const matrix = store.open?.state.settings.matrix ?? now.settings.matrix;
  const settings = useMemo(() => ({ ...now.settings, matrix }), [now.settings, matrix]);
  const context = usePanelContext({
    ...now,
    settings,
    hasNoReport: now.lab !== undefined,
    layout: { ...STARTING_LAYOUT, shares: now.shares ?? "count" },
    layers: layersOf(now.settings, step?.panels),
    answers: now.trained ?? training.answers,
    tasks: { verdict: training },
    metrics: step?.metrics ?? [],
    marks: step?.marks,
    change: (next) => setNow((now) => ({ ...now, settings: next({ ...now.settings, matrix }) })),
    arrange: ({ shares }) => setNow({ ...now, shares }),
    setPositive(positive) {
      if (data !== "own" && positive) stage(data, { positive, shares: now.shares }).then(setNow);
    },
  });
  const hasChanged = useRef(!start);
  useEffect(() => {
    hasChanged.current ||= now !== first;
    const state = (): string | undefined =>
      now === start ? undefined : stageLink(now, typeof data === "string" ? data : "lesson");
    if (hasChanged.current) store.host.replaceSoon(() => ({ ...route, state: state() }) as Route);
  }, [now]);
  const scene = step && now.summary.has_positive ? sceneOf(step) : undefined;
  const restsAt = useMemo(
    () => scene && goal?.query("timeline", drawingAt(scene, goal.settings, goal.time))?.time,
    [scene],
  );
  const setTime = (time: number): void => setNow((now) => ({ ...now, time }));
  const player = usePlayer(scene, context, { time: now.time, setTime, restsAt });
  return { now, setNow, context, training, player, restsAt, plane: usePlane(now, setNow) };
}
