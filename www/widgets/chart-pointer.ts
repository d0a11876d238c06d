// A mouse acts as soon as it is pressed. A finger may want to scroll, so it acts on a tap, on a sideways drag,
// or when it lands on an operating point.

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Drawing, Frame, Hit } from "../core/core.ts";
import { withSelected } from "../state/state.ts";
import { usePanel } from "./panel-context.tsx";
import { isSideways, type Place, SLACK } from "./range.tsx";

type Range = [from: number, to: number];

function placeIn(box: Element, { clientX, clientY }: Place): [x: number, y: number] {
  const { left, top } = box.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Returns the chart's pointer handlers, and the range of pixels that a drag is selecting for a zoom. */
export function useChartPointer(
  box: RefObject<HTMLElement | null>,
  drawing: Drawing,
  frame: Frame | undefined,
  zooms: boolean,
): [JSX.IntrinsicElements["span"], Range | undefined] {
  const { query, settings, point, change, move, set } = usePanel();
  const [range, setRange] = useState<Range>();
  const press = useRef<Place & { mode: "waiting" | "threshold" | "zoom" }>(undefined);
  const inside = (place: Place): [number, number] => placeIn(box.current as HTMLElement, place);
  const hitAt = (place: Place, isDragging: boolean): Hit | null | undefined =>
    frame && query("hit", drawing, frame, inside(place), isDragging);
  const take = (hit: Hit | null | undefined): void => {
    if (!hit || (hit.model === settings.selected && hit.step === point.step)) return;
    change((settings) => withSelected(settings, hit.model));
    if (!hit.is_held) move({ near: hit.step });
  };
  const begin = ({ clientX, clientY }: Place): void => {
    const hit = hitAt({ clientX, clientY }, false);
    press.current = hit || zooms ? { clientX, clientY, mode: hit ? "threshold" : "zoom" } : undefined;
    take(hit);
  };
  // Only a listener that is not passive can stop the browser from scrolling.
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const hold = (event: TouchEvent): void =>
      void (press.current?.mode === "threshold" && event.preventDefault());
    element.addEventListener("touchstart", hold, { passive: false });
    return () => element.removeEventListener("touchstart", hold);
  }, []);
  const end = (): void => {
    press.current = undefined;
    setRange(undefined);
  };
  const handlers: JSX.IntrinsicElements["span"] = {
    onPointerDown(event) {
      if (event.button > 0) return;
      const { clientX, clientY, pointerType, pointerId } = event;
      if (pointerType !== "touch" || hitAt(event, false)?.is_held) begin(event);
      else press.current = { clientX, clientY, mode: "waiting" };
      if (press.current) event.currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove(event) {
      const start = press.current;
      if (!start) return;
      if (start.mode === "threshold") take(hitAt(event, true));
      else if (start.mode === "zoom") setRange([inside(start)[0], inside(event)[0]]);
      else if (isSideways(start, event)) begin(start);
    },
    onPointerUp(event) {
      const start = press.current;
      const isTap = start && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK;
      if (start?.mode === "waiting" && isTap) begin(start);
      if (range && frame && Math.abs(range[1] - range[0]) >= SLACK) {
        const fprs = range.map((x) => query("fpr_at", drawing, frame, x) ?? 0);
        const [from, to] = [Math.min(...fprs), Math.max(...fprs)];
        if (to - from > 1e-8) set({ zoom: [from, to] });
      }
      end();
    },
    onPointerCancel: end,
  };
  return [handlers, range];
}

export interface ChartPick {
  at: [x: number, y: number];
  /** One pixel spans this much of each axis. */
  pixel: [x: number, y: number];
  isPress: boolean;
}

export function usePicking(
  drawing: Drawing,
  frame?: Frame,
  onPick?: (pick: ChartPick) => void,
): JSX.IntrinsicElements["span"] {
  const { query } = usePanel();
  const pick = (event: PointerEvent, isPress: boolean): void => {
    const box = event.currentTarget as HTMLElement;
    if (isPress && event.button === 0) box.setPointerCapture(event.pointerId);
    if (!frame || !box.hasPointerCapture(event.pointerId)) return;
    const found = query("values_at", drawing, frame, placeIn(box, event));
    if (found) onPick?.({ at: found[0], pixel: found[1], isPress });
  };
  return { onPointerDown: (event) => pick(event, true), onPointerMove: (event) => pick(event, false) };
}

/** A tap sends mouse events too, so a finger can point at a dot. */
export function usePointing(
  drawing: Drawing,
  frame?: Frame,
  onDot?: (dot: number | null) => void,
): JSX.IntrinsicElements["span"] {
  const { query } = usePanel();
  if (!frame || !onDot) return {};
  return {
    onMouseMove: (event) =>
      onDot(event.buttons ? null : query("dot_at", drawing, frame, placeIn(event.currentTarget, event))),
    onMouseLeave: () => onDot(null),
  };
}
