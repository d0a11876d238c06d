import type { JSX, RenderableProps } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Chart } from "../../widgets/chart.tsx";
import type { ChartPick } from "../../widgets/chart-pointer.ts";
import { Button } from "../../widgets/controls.tsx";
import { usePanel } from "../../widgets/panel-context.tsx";
import { Range, takingKeys } from "../../widgets/range.tsx";
import { titleOf } from "../curves.tsx";
import { Slider } from "../slider.tsx";
import { Cells } from "../threshold-bar.tsx";
import { drawingAt, type Player } from "./use-player.ts";
import "./scene.css";

const POSITIONS = 1000;
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
const ICONS = {
  Play: "M5 2v12l9-6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  "Step back": "M3 3h2v10H3zM13 3v10L6 8z",
  "Step forward": "M11 3h2v10h-2zM3 3v10l7-5z",
};

function IconButton({
  name,
  ...rest
}: {
  name: keyof typeof ICONS;
  class?: string;
  onClick(): void;
}): JSX.Element {
  return (
    <Button aria-label={name} {...rest}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </Button>
  );
}

function Controls({ player, children }: RenderableProps<{ player: Player }>): JSX.Element {
  const { isPlaying, time, caption, play, pause, seek, step } = player;
  const onKeyDown = takingKeys(STEPS, step);
  return (
    <div class="player">
      <IconButton class="play" name={isPlaying ? "Pause" : "Play"} onClick={isPlaying ? pause : play} />
      <IconButton name="Step back" onClick={() => step(-1)} />
      <IconButton name="Step forward" onClick={() => step(1)} />
      <Range
        aria-label="Time"
        aria-valuetext={caption}
        min={0}
        max={POSITIONS}
        value={Math.round(time * POSITIONS)}
        onKeyDown={onKeyDown}
        onChange={(position) => seek(position / POSITIONS)}
      />
      <div class="caption" aria-live={isPlaying ? "off" : "polite"}>
        {children}
      </div>
    </div>
  );
}

export type Sketch = [fpr: number, tpr: number][];

interface Props {
  player: Player;
  hasSlider?: boolean;
  sketch?: Sketch;
  /** With this, a drag draws a sketch and does not move the threshold. */
  onSketch?(sketch: Sketch): void;
}

export function Scene({ player, hasSlider = player.has_slider, sketch = [], onSketch }: Props): JSX.Element {
  const [{ query, settings, marks }, { chart, time, caption, note }] = [usePanel(), player];
  const [pointed, setPointed] = useState<number | null>(null);
  const describe = (): string => `${titleOf(chart)}. ${query("describe", drawingAt(chart, settings, time))}`;
  const label = useMemo(describe, [query, settings.selected, caption]);
  const onPick = ({ at, isPress }: ChartPick): void => onSketch?.(isPress ? [at] : [...sketch, at]);
  return (
    <section class={onSketch ? "scene sketching" : "scene"} aria-label="Scene">
      {/* A scene pauses when the user takes hold of its threshold, which the time would otherwise move back. */}
      <div class="picture-of-scene" onPointerDown={player.pause} onFocusIn={player.pause}>
        {hasSlider && <Slider />}
        <Chart
          chart={chart}
          label={label}
          class="scene-chart"
          moment={{ time, pointed, sketch, marks: marks ?? null }}
          onDot={setPointed}
          onPick={onSketch && onPick}
        />
      </div>
      <Controls player={player}>
        {chart === "sort" && time === 1 ? <Cells /> : <p data-value={chart}>{caption}</p>}
      </Controls>
      {note && (
        <p class="quiet" data-value="sample">
          {note}
        </p>
      )}
    </section>
  );
}
