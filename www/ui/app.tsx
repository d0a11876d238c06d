import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { linkTo, type Route } from "../route.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import { openInExplorer } from "../session/navigation.ts";
import type { Workbench } from "../session/workbench.ts";
import { FileButton, Select } from "./controls.tsx";
import { Explore } from "./explore.tsx";
import { Progress, Trouble } from "./notices.tsx";

function Guard(props: { onFault(error: unknown): void; children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary(props.onFault);
  return error ? null : props.children;
}

/** The lessons are fetched when first opened. */
function Learn({ workbench, route }: { workbench: Workbench; route: Route }): JSX.Element | null {
  const [module, setModule] = useState<typeof import("../learn/learn.tsx")>();
  useEffect(() => {
    import("../learn/learn.tsx").then(setModule, (error) => workbench.report(error));
  }, [workbench]);
  return module ? <module.Learn workbench={workbench} route={route} /> : null;
}

function Header({ workbench, route }: { workbench: Workbench; route: Route }): JSX.Element {
  const examples = Object.entries(EXAMPLES).map(([name, { title }]) => [name, title] as const);
  const isExploring = route.page === "explore";
  return (
    <header class="top">
      <h1>ROC Explorer</h1>
      <nav aria-label="Main">
        <a href={linkTo({ page: "explore" })} aria-current={isExploring && "page"}>
          Explore
        </a>
        <a href={linkTo({ page: "learn" })} aria-current={!isExploring && "page"}>
          Learn
        </a>
      </nav>
      <p class="promise">Drop or paste labels and scores. They never leave your browser.</p>
      <div class="actions">
        <FileButton
          label="Open files"
          class="primary"
          onFiles={(files) => openInExplorer(workbench, files)}
        />
        <Select
          label="Examples"
          value=""
          options={[["", "Examples"], ...examples]}
          onChange={(name) => name && openInExplorer(workbench, name as ExampleName)}
        />
      </div>
    </header>
  );
}

export function App({ workbench }: { workbench: Workbench }): JSX.Element {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  workbench.onChange = refresh;
  const { open, busy, route } = workbench.snapshot;
  const isPresenting = "present" in route && route.present === true;
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("presenting", isPresenting);
  }, [isPresenting]);
  return (
    <>
      {!isPresenting && <Header workbench={workbench} route={route} />}
      <main>
        {busy && (
          <div class="toast">
            <Progress {...busy} onCancel={busy.canCancel ? () => workbench.cancel() : undefined} />
          </div>
        )}
        <Trouble workbench={workbench} />
        {route.page !== "explore" && (
          <Guard key={route.page} onFault={(error) => workbench.report(error)}>
            <Learn workbench={workbench} route={route} />
          </Guard>
        )}
        {route.page === "explore" && open && (
          <Guard onFault={(error) => workbench.recover(error)}>
            <Explore workbench={workbench} open={open} />
          </Guard>
        )}
      </main>
    </>
  );
}
