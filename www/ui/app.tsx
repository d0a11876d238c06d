import type { ComponentChildren, JSX } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";
import { linkTo, type Route } from "../route.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import { openInExplorer } from "../session/navigation.ts";
import type { Workbench } from "../session/workbench.ts";
import { FileButton, Select } from "./controls.tsx";
import { Explore } from "./explore.tsx";
import { Awaited, Toast, Trouble } from "./notices.tsx";

function Guard(props: { onFault(error: unknown): void; children: ComponentChildren }): ComponentChildren {
  const [error] = useErrorBoundary(props.onFault);
  return error ? null : props.children;
}

/** A part of the page that is fetched when first needed. */
function useModule<T>(workbench: Workbench, load: () => Promise<T>): T | undefined {
  const [module, setModule] = useState<T>();
  useEffect(() => {
    load().then(setModule, (error) => workbench.report(error));
  }, [workbench]);
  return module;
}

function Learn({ workbench, route }: { workbench: Workbench; route: Route }): JSX.Element | null {
  const module = useModule(workbench, () => import("../learn/learn.tsx"));
  return module ? <module.Learn workbench={workbench} route={route} /> : null;
}

function Export(props: { workbench: Workbench; onClose(): void }): JSX.Element | null {
  const module = useModule(props.workbench, () => import("../export/dialog.tsx"));
  return module ? <module.ExportDialog {...props} /> : null;
}

const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

function Header({ workbench }: { workbench: Workbench }): JSX.Element {
  const { route, open } = workbench.snapshot;
  const examples = Object.entries(EXAMPLES).flatMap(([name, example]) =>
    "isForLab" in example ? [] : [[name, example.title] as const],
  );
  const [isExporting, setIsExporting] = useState(false);
  // The dialog is about what was on the screen when it opened.
  useLayoutEffect(() => setIsExporting(false), [route, open?.explorer]);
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
          isMenu
          options={[["", "Examples"], ...examples]}
          onChange={(name) => name && openInExplorer(workbench, name as ExampleName)}
        />
        <button type="button" onClick={() => setIsExporting(true)}>
          Export
        </button>
      </div>
      {isExporting && (
        <Guard
          onFault={(error) => {
            setIsExporting(false);
            workbench.report(error);
          }}
        >
          <Export workbench={workbench} onClose={() => setIsExporting(false)} />
        </Guard>
      )}
    </header>
  );
}

export function App({ workbench }: { workbench: Workbench }): JSX.Element {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    workbench.listeners.add(refresh);
    return () => void workbench.listeners.delete(refresh);
  }, [workbench]);
  const { open, busy, route } = workbench.snapshot;
  // Progress and errors leave the panels as they are.
  const explore = useMemo(() => open && <Explore workbench={workbench} open={open} />, [open]);
  const header = useMemo(() => <Header workbench={workbench} />, [route, open?.explorer]);
  const isPresenting = "present" in route && route.present === true;
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("presenting", isPresenting);
    document.documentElement.classList.toggle("embedded", IS_EMBEDDED);
  }, [isPresenting]);
  return (
    <>
      {!isPresenting && !IS_EMBEDDED && header}
      <main>
        {(isPresenting || IS_EMBEDDED) && <h1 class="unseen">ROC Explorer</h1>}
        {busy && <Toast {...busy} onCancel={busy.canCancel ? () => workbench.cancel() : undefined} />}
        <Trouble workbench={workbench} />
        <Awaited workbench={workbench} />
        {route.page !== "explore" && (
          <Guard key={route.page} onFault={(error) => workbench.report(error)}>
            <Learn workbench={workbench} route={route} />
          </Guard>
        )}
        {route.page === "explore" && open && (
          <Guard onFault={(error) => workbench.recover(error)}>{explore}</Guard>
        )}
      </main>
    </>
  );
}
