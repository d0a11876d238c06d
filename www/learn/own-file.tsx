// A step's panels on the user's own file.
import type { JSX } from "preact";
import type { Open, Workbench } from "../session/workbench.ts";
import { FileButton } from "../ui/controls.tsx";
import { useLive } from "../ui/live.ts";
import { Warnings } from "../ui/notices.tsx";
import type { Choose } from "../ui/rule.tsx";
import type { Step } from "./lesson.ts";
import { Panels } from "./panels.tsx";

function OwnPanels({ workbench, open, step }: { workbench: Workbench; open: Open; step: Step }): JSX.Element {
  const live = useLive(open, open.state.view, (next) =>
    workbench.update(({ view }) => ({ view: next(view) })),
  );
  const choose: Choose = (change) => workbench.choose(change, open.dataset);
  return (
    <>
      <Warnings live={live} choose={choose} />
      <Panels live={live} panels={step.panels} metrics={step.metrics} marks={step.marks} choose={choose} />
    </>
  );
}

export function OwnFile({ workbench, step }: { workbench: Workbench; step: Step }): JSX.Element {
  const { open } = workbench.snapshot;
  const own = open?.state.example === null ? open : undefined;
  return (
    <>
      <h2 class="question">
        The same panels, on {own ? own.previews.map(({ name }) => name).join(", ") : "your own file"}
      </h2>
      <p class="options">
        <FileButton
          label={own ? "Choose another file" : "Choose a file"}
          onFiles={(files) => workbench.openFiles(files)}
        />
        <span class="quiet">
          It needs a column of true labels and one of scores. It stays on this computer.
        </span>
      </p>
      {own && <OwnPanels workbench={workbench} open={own} step={step} />}
    </>
  );
}
