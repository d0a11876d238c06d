import type { JSX } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { PlanePoint } from "../../core/core.ts";
import { Slider } from "../../panels/slider.tsx";
import { withSelected } from "../../state/state.ts";
import { Chart } from "../../widgets/chart.tsx";
import type { Pick } from "../../widgets/chart-pointer.ts";
import { Button, Switch } from "../../widgets/controls.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Toast } from "../../widgets/progress.tsx";
import { LearnerFields } from "./learner-fields.tsx";
import { MOST_EDITED, PLANE, planeOf } from "./plane.ts";
import { type Staged, Stages } from "./use-stage.ts";

const SETS = [
  ["training", "Training points"],
  ["test", "Test points"],
] as const;

type Tool = "move" | "positive" | "negative" | "remove";

/** A press takes hold of a point that is within this many pixels. */
const REACH = 14;

function useEditing(tool: Tool): (pick: Pick) => void {
  const [{ query }, { plane }] = [usePanel(), useContext(Stages) as Staged];
  const held = useRef(-1);
  return ({ at: [x, y], pixel, isPress }) => {
    const setup = plane.wanted ?? PLANE;
    const [{ points }, isTest] = [planeOf(setup, query), setup.shown === "test"];
    const place = [x, y].map((it) => (setup.own ? it : Number(it.toFixed(2)))) as [number, number];
    if (isPress) {
      const distances = points.map((it) =>
        it[3] === isTest ? Math.hypot((it[0] - x) / pixel[0], (it[1] - y) / pixel[1]) : REACH + 1,
      );
      held.current = distances.indexOf(Math.min(REACH, ...distances));
    }
    const point = points[held.current];
    if (tool === "move" && point && !isPress)
      plane.change({ points: points.with(held.current, [...place, point[2], isTest]) });
    if (tool === "remove" && point && isPress) plane.change({ points: points.toSpliced(held.current, 1) });
    if ((tool === "positive" || tool === "negative") && isPress && points.length < MOST_EDITED)
      plane.change({ points: [...points, [...place, tool === "positive", isTest] as PlanePoint] });
  };
}

export function Boundaries(): JSX.Element {
  const [{ settings, summary, point, change }, { plane, now }] = [usePanel(), useContext(Stages) as Staged];
  const [{ learners, shown } = PLANE, [trained]] = [plane.wanted, useViews("boundaries")];
  const [tool, setTool] = useState<Tool>("move");
  const onPick = useEditing(tool);
  const tools: [Tool, string][] = [
    ["move", "Move"],
    ["positive", `Add ${summary.positive_noun}`],
    ["negative", `Add ${summary.negative_noun}`],
    ["remove", "Remove"],
  ];
  return (
    <div class="stack boundaries">
      <section class="card scores">
        <p class="options">
          <Switch label="Points" value={shown} options={SETS} onChange={(shown) => plane.change({ shown })} />
          <Switch label="Tool" value={tool} options={tools} onChange={setTool} />
        </p>
        {plane.refusal && <p class="unmet">That change was not made, because {plane.refusal}.</p>}
        {plane.isTraining && <Toast text="Training" />}
        <div class={`planes ${tool}`}>
          {settings.models.map(({ name }, at) => (
            <div key={at}>
              <LearnerFields
                learner={learners[at] ?? "logistic"}
                hasDegree
                onChange={(it) => at < learners.length && plane.change({ learners: learners.with(at, it) })}
              />
              <Chart
                chart="boundary"
                index={at}
                class="plane"
                label={`Decision boundary of ${name} at a threshold of ${point.threshold}, with the ${now.plane?.shown} points.`}
                onPick={onPick}
              />
              <p class="caption" data-value="aucs">
                <Button
                  class="link"
                  aria-pressed={at === settings.selected}
                  onClick={() => change((it) => withSelected(it, at))}
                >
                  {name}
                </Button>{" "}
                <span>
                  AUC: training {trained?.aucs[at]?.training}, test {trained?.aucs[at]?.test}
                </span>
              </p>
            </div>
          ))}
        </div>
      </section>
      <Slider label="Threshold" />
    </div>
  );
}
