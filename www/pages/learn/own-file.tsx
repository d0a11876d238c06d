import type { ComponentChildren, JSX } from "preact";
import type { Answer } from "../../core/core.ts";
import { Warnings } from "../../panels/warnings.tsx";
import { controlsOf, type Open, type Store } from "../../session/store.ts";
import { FileButton } from "../../widgets/controls.tsx";
import { Panels, usePanelContext } from "../../widgets/panel-context.tsx";
import type { Step } from "./lesson.ts";
import { LessonPanels } from "./panels.tsx";

const NO_ANSWERS: Answer[] = [];

function OwnPanels({ store, open, step }: { store: Store; open: Open; step: Step }): JSX.Element {
  const shown = { layers: {}, answers: NO_ANSWERS, metrics: step.metrics ?? [], marks: step.marks };
  const context = usePanelContext({ ...open, ...open.state, ...controlsOf(store, open), ...shown });
  return (
    <Panels.Provider value={context}>
      <Warnings />
      <LessonPanels names={step.panels} />
    </Panels.Provider>
  );
}

export function ownFiles({ snapshot: { open } }: Store): [own?: Open, names?: string] {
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
  return (
    <>
      <h2 class="question">The same panels, on {names}</h2>
      <FilePicker store={store}>
        It needs a column of true labels and one of scores. It stays on this computer.
      </FilePicker>
      {own && <OwnPanels store={store} open={own} step={step} />}
    </>
  );
}
