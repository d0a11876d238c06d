// The core draws a scene at any time. A player only moves that time.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CHARTS, type ChartName, type Drawing, type Settings, type Timeline } from "../../core/core.ts";
import type { PanelContext } from "../../widgets/panel-context.tsx";

export const SCENES = CHARTS.filter(({ is_scene }) => is_scene).map(({ id }) => id);

export interface Player extends Timeline {
  chart: ChartName;
  isPlaying: boolean;
  /** Plays on from the current time, or from the start if the scene has ended. */
  play(): void;
  playTo(time: number): void;
  pause(): void;
  seek(time: number): void;
  /** Plays to the next beat, or with -1 to the last one. */
  step(direction: number): void;
}

export interface Clock {
  time?: number;
  setTime(time: number): void;
  /** Play pauses at this time, if it lies ahead. */
  restsAt?: number;
}

export function drawingAt(chart: ChartName, settings: Settings, time = 0): Drawing {
  return {
    chart,
    index: 0,
    settings,
    layers: {},
    answers: [],
    moment: { time, pointed: null, sketch: [], marks: null },
  };
}

/** A step takes this long at most, and one frame moves the time no further than this, after a tab was hidden. */
const [STEP_SECONDS, FRAME_SECONDS] = [0.9, 0.1];

export function usePlayer(
  chart: ChartName | undefined,
  panel: PanelContext,
  clock: Clock,
): Player | undefined {
  const { query, settings, point, move } = panel;
  const [run, setRun] = useState<{ to: number; seconds: number }>();
  const timeline = chart && query("timeline", drawingAt(chart, settings, clock.time));
  const { time = 0, beats = 1, seconds = 1 } = timeline ?? {};
  const show = (time: number): void => {
    const step = chart ? query("step_at", drawingAt(chart, settings), time) : null;
    clock.setTime(time);
    if (step !== null && step !== point.step) move({ step });
  };
  const latest = useRef({ time, show });
  latest.current = { time, show };
  // A plain effect would end one frame late, and that frame would undo a seek.
  useLayoutEffect(() => {
    if (!run) return;
    let [{ time }, before] = [latest.current, performance.now()];
    const tick = (now: number): void => {
      const reach = Math.min(Math.max(now - before, 0) / 1000, FRAME_SECONDS) / run.seconds;
      time = Math.abs(run.to - time) <= reach ? run.to : time + Math.sign(run.to - time) * reach;
      before = now;
      latest.current.show(time);
      if (time === run.to) setRun(undefined);
      else request = requestAnimationFrame(tick);
    };
    let request = requestAnimationFrame(tick);
    return () => cancelAnimationFrame(request);
  }, [run]);
  const seek = (time: number): void => {
    setRun(undefined);
    show(time);
  };
  const playTo = (to: number, whole = seconds): void =>
    matchMedia("(prefers-reduced-motion: reduce)").matches ? seek(to) : setRun({ to, seconds: whole });
  if (!chart || !timeline) return undefined;
  return {
    ...timeline,
    chart,
    isPlaying: run !== undefined,
    seek,
    playTo,
    pause: () => setRun(undefined),
    play() {
      const [from, { restsAt = 1 }] = [time < 1 ? time : 0, clock];
      if (from !== time) show(from);
      playTo(restsAt > from + 1e-9 ? restsAt : 1);
    },
    step(direction) {
      const whole = Math.min(seconds, STEP_SECONDS * beats);
      // A second press counts from where the first one leads.
      const isStepping = run && Math.abs(run.to - time) * beats <= 3 && run.seconds === whole;
      const beat = (isStepping ? run.to : time) * beats + 1e-6 * direction;
      const next = direction > 0 ? Math.ceil(beat) : Math.floor(beat);
      if (isStepping) show(run.to);
      playTo(Math.min(Math.max(next / beats, 0), 1), whole);
    },
  };
}
