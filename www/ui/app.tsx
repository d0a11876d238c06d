import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary, useReducer } from "preact/hooks";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import type { Workbench } from "../session/workbench.ts";
import { FileButton, Select } from "./controls.tsx";
import { Explore } from "./explore.tsx";
import { Progress, Trouble } from "./notices.tsx";

function Guard({
  onFault,
  children,
}: {
  onFault(error: unknown): void;
  children: ComponentChildren;
}): ComponentChildren {
  const [error] = useErrorBoundary(onFault);
  return error ? null : children;
}

export function App({ workbench }: { workbench: Workbench }): JSX.Element {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  workbench.onChange = refresh;
  const { open, busy } = workbench.snapshot;
  const examples = Object.entries(EXAMPLES).map(([name, { title }]) => [name, title] as const);
  return (
    <>
      <header class="top">
        <h1>ROC Explorer</h1>
        <p class="promise">Drop or paste a file of labels and scores. It never leaves your browser.</p>
        <div class="actions">
          <FileButton label="Open files" class="primary" onFiles={(files) => workbench.openFiles(files)} />
          <Select
            label="Examples"
            value=""
            options={[["", "Examples"], ...examples]}
            onChange={(name) => name && workbench.openExample(name as ExampleName)}
          />
        </div>
      </header>
      <main>
        {busy && (
          <div class="toast">
            <Progress {...busy} onCancel={busy.canCancel ? () => workbench.cancel() : undefined} />
          </div>
        )}
        <Trouble workbench={workbench} />
        {open && (
          <Guard onFault={(error) => workbench.recover(error)}>
            <Explore workbench={workbench} open={open} />
          </Guard>
        )}
      </main>
    </>
  );
}
