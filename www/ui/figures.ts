// The charts that are on the screen, for the Export dialog to offer.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Chart } from "../core.ts";
import type { Live } from "./live.ts";

export interface Figure {
  live: Live;
  chart: Chart;
}

const mounted = new Set<{ current?: Figure }>();

export function useFigure(figure?: Figure): void {
  const slot = useRef(figure);
  slot.current = figure;
  useLayoutEffect(() => {
    mounted.add(slot);
    return () => void mounted.delete(slot);
  }, []);
}

export function figuresOnScreen(): Figure[] {
  return [...mounted].flatMap(({ current }) => current ?? []);
}
