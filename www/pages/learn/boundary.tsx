import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PlanePoint } from "../../core/core.ts";
import { Slider } from "../../panels/slider.tsx";
import { withSelected } from "../../state/state.ts";
import { Chart } from "../../widgets/chart.tsx";
import type { ChartPick } from "../../widgets/chart-pointer.ts";
import { LinkButton, Switch } from "../../widgets/controls.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Toast } from "../../widgets/progress.tsx";
import { LearnerFields } from "./learner-fields.tsx";
import { MOST_EDITED, PLANE, planeOf } from "./plane.ts";
import { useStaged } from "./use-stage.ts";

const SETS = { training: "Training points", test: "Test points" };

type Tool = "move" | "positive" | "negative" | "remove";

/** A press takes hold of a point that is within this many pixels. */
const REACH = 14;

function useEditing(tool: Tool): (pick: ChartPick) => void {
  const [{ query }, { plane }] = [usePanel(), useStaged()];
  const held = useRef(-1);
  return ({ at: [x, y], pixel, isPress }) => {
    const setup = plane.wanted ?? PLANE;
    const [{ points }, isTest] = [planeOf(setup, query), setup.shown === "test"];
    const place = [x, y].map((value) => (setup.own ? value : Number(value.toFixed(2)))) as [number, number];
    if (isPress) {
      const distances = points.map((point) =>
        point[3] === isTest ? Math.hypot((point[0] - x) / pixel[0], (point[1] - y) / pixel[1]) : REACH + 1,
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
  const [{ settings, summary, point, change }, { plane, now }] = [usePanel(), useStaged()];
  const [{ learners, shown } = PLANE, [trained]] = [plane.wanted, useViews("boundaries")];
  const [tool, setTool] = useState<Tool>("move");
  const onPick = useEditing(tool);
  const [positive, negative] = [`Add ${summary.positive_noun}`, `Add ${summary.negative_noun}`];
  const tools = { move: "Move", positive, negative, remove: "Remove" };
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
                onChange={(learner) =>
                  at < learners.length && plane.change({ learners: learners.with(at, learner) })
                }
              />
              <Chart
                chart="boundary"
                index={at}
                class="plane"
                label={`Decision boundary of ${name} at a threshold of ${point.threshold}, with the ${now.plane?.shown} points.`}
                onPick={onPick}
              />
              <p class="caption" data-value="aucs">
                <LinkButton
                  aria-pressed={at === settings.selected}
                  onClick={() => change((settings) => withSelected(settings, at))}
                >
                  {name}
                </LinkButton>{" "}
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
