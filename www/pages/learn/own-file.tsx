import { type ComponentChildren, Fragment, type JSX, type RenderableProps } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Classes } from "../../panels/classes.tsx";
import { Labels } from "../../panels/labels.tsx";
import { usePlayer } from "../../panels/scene/use-player.ts";
import { Warnings } from "../../panels/warnings.tsx";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { fromStoredSettings } from "../../state/stored-settings.ts";
import { manual, withGoal } from "../../state/thresholds.ts";
import { FileButton } from "../../widgets/controls.tsx";
import { Panels, usePanelContext } from "../../widgets/panel-context.tsx";
import { useAnswers } from "../../widgets/use-answers.ts";
import { controlsOf } from "../controls.ts";
import { lessonChartOf, questionsOf } from "./experiments.ts";
import { Formulas } from "./formula.tsx";
import { type Step, sceneOf } from "./lesson.ts";
import { LessonPanels } from "./panels.tsx";
import { numbersOf } from "./texts.ts";
import { layersOf } from "./use-stage.ts";

/** The step has settings of its own, so that it leaves those of the explorer alone. */
function OwnPanels({
  store,
  open,
  step,
  children,
}: RenderableProps<{ store: Store; open: Open; step: Step }>): JSX.Element {
  const [settings, change] = useState(() => {
    const { stakes, view } = step.start;
    const free = open.state.settings.models.map((model) =>
      model.origin === "prespecified" ? manual(model, model.threshold) : model,
    );
    const usual = { ...open.state.settings, models: free };
    const own = fromStoredSettings(
      // A formula shows the counts of the rows, so an assumed prevalence would make it untrue.
      { stakes: { prevalence: null, ...stakes }, ...view, models: undefined, analyses: undefined },
      usual,
      open.query,
    );
    const settings = open.query("linked_thresholds", own ?? usual);
    // With a rare class, the default threshold may find no positive, and then the step would show nothing.
    const isDefault = open.summary.has_positive && settings.models[settings.selected]?.origin === "default";
    const findsNone = isDefault && open.query("point", settings, settings.selected).counts.tp === "0";
    return findsNone ? open.query("linked_thresholds", withGoal(settings)) : settings;
  });
  const layers = layersOf(settings, step.panels);
  const { summary, query } = open;
  const task = useAnswers(
    open.rows,
    summary.has_positive ? questionsOf({ query, settings }, step.panels) : [],
  );
  const uses = (panels: string[]): boolean => step.panels.some((name) => panels.includes(name));
  const hasNoClasses = uses(["classes"]) && summary.class_reports.length === 0;
  const charts = step.panels.flatMap((name) => lessonChartOf(name) ?? []);
  const Remedy = charts.find(({ fits }) => !fits({ query, summary, settings }))?.Remedy ?? Fragment;
  const shown = {
    layers,
    answers: task.answers,
    tasks: { verdict: task },
    metrics: step.metrics ?? [],
    marks: step.marks,
  };
  const context = usePanelContext({
    ...open,
    ...open.state,
    ...controlsOf(store, open),
    ...shown,
    settings,
    change,
  });
  const [time, setTime] = useState(step.start.time);
  const player = usePlayer(summary.has_positive ? sceneOf(step) : undefined, context, { time, setTime });
  useEffect(() => void (step.start.thresholds?.[0] === "none" && player?.seek(0)), []);
  const numbers = numbersOf({ ...open, settings, time }, step, task.answers);
  return (
    <Panels.Provider value={context}>
      <div class="words">
        {children}
        {summary.has_positive && <Formulas formulas={step.formulas} numbers={numbers} start={numbers} />}
      </div>
      <div class="flow staged">
        <Warnings />
        {hasNoClasses && summary.has_positive && (
          <p class="unmet">This step needs more than two classes. These are the panels for two.</p>
        )}
        {!summary.has_positive && (hasNoClasses || !uses(["classes"])) ? (
          <>
            <p class="unmet">This step needs one positive class. Select a class or a label below.</p>
            <Classes />
            <Labels />
          </>
        ) : (
          <Remedy>
            <LessonPanels names={hasNoClasses ? ["scores", "counts", "roc"] : step.panels} player={player} />
          </Remedy>
        )}
      </div>
    </Panels.Provider>
  );
}

export function ownFiles({ open }: Store): [own?: Open, names?: string] {
  return open?.state.example === null ? [open, open.previews.map(({ name }) => name).join(", ")] : [];
}

export function FilePicker({ store, children }: { store: Store; children: ComponentChildren }): JSX.Element {
  const label = ownFiles(store)[0] ? "Choose another file" : "Choose a file";
  return (
    <p class="options">
      <FileButton label={label} onFiles={(files) => store.openFiles(files)} />
      <span class="quiet">{children}</span>
    </p>
  );
}

export function OwnFile({ store, step }: { store: Store; step: Step }): JSX.Element {
  const [own, names = "your own file"] = ownFiles(store);
  const words = (
    <>
      <h2 class="headline question">The same picture, with {names}</h2>
      <FilePicker store={store}>
        The file needs a column of true labels and a column of scores. It stays on this device.
      </FilePicker>
    </>
  );
  if (!own) return <div class="words">{words}</div>;
  return (
    <OwnPanels key={own.session} store={store} open={own} step={step}>
      {words}
    </OwnPanels>
  );
}
