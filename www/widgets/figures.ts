// The Export dialog lists the charts that are on the screen.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Drawing } from "../core/core.ts";
import type { Evaluation } from "../session/files.ts";

export interface ShownChart {
  evaluation: Evaluation;
  drawing: Drawing;
}

const mounted = new Set<{ current?: ShownChart }>();

export function useFigure(chart?: ShownChart): void {
  const slot = useRef(chart);
  slot.current = chart;
  useLayoutEffect(() => {
    mounted.add(slot);
    return () => void mounted.delete(slot);
  }, []);
}

export function chartsOnScreen(): ShownChart[] {
  return [...mounted].flatMap(({ current }) => current ?? []);
}
