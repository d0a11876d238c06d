import type { JSX } from "preact";
import type { Sketch } from "../../panels/scene/scene.tsx";
import { Button } from "../../widgets/controls.tsx";
import { usePanel } from "../../widgets/panel-context.tsx";

/** A button moves the sketch by one case, or by this share of a larger class. */
const LEAST_STRIDE = 1 / 12;

/** These buttons make a sketch without a pointer. */
export function SketchButtons({
  sketch,
  onChange,
}: {
  sketch: Sketch;
  onChange(sketch: Sketch): void;
}): JSX.Element {
  const { summary, settings } = usePanel();
  const [up = 1, right = 1] = (summary.models[settings.selected]?.cases ?? []).map((cases) =>
    Math.max(1 / cases, LEAST_STRIDE),
  );
  const line: Sketch = sketch.length > 0 ? sketch : [[0, 0]];
  const [fpr = 0, tpr = 0] = line.at(-1) ?? [];
  return (
    <span class="options presets settings">
      <Button onClick={() => onChange([...line, [fpr, Math.min(tpr + up, 1)]])}>Up</Button>
      <Button onClick={() => onChange([...line, [Math.min(fpr + right, 1), tpr]])}>Right</Button>
      <Button onClick={() => onChange([])}>Clear</Button>
    </span>
  );
}
