import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Manuscript, Settings } from "../../core/core.ts";
import type { Store } from "../../session/store.ts";
import { Button } from "../../widgets/controls.tsx";
import { FigurePicker } from "./figure-picker.tsx";
import { Results } from "./results.tsx";
import { Sharing } from "./sharing.tsx";
import { useRun } from "./use-run.ts";
import "./export.css";

export function ExportDialog({ store, onClose }: { store: Store; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const open = store.snapshot.route.page === "explore" ? store.open : undefined;
  const run = useRun(open);
  const set = (part: Partial<Settings>): void =>
    store.update(({ settings }) => ({ settings: { ...settings, ...part } }));
  const change = (part: Partial<Manuscript>): void =>
    store.open && set({ manuscript: { ...store.open.state.settings.manuscript, ...part } });
  return (
    <dialog ref={dialog} class="card" aria-labelledby="export-title" onClose={onClose}>
      <div class="options spread">
        <h2 id="export-title">Export and share</h2>
        <Button onClick={() => dialog.current?.close()}>Close</Button>
      </div>
      <div class="columns">
        <FigurePicker
          own={open}
          settings={open?.state.settings}
          answers={run.value?.answers}
          onChange={open && change}
        />
        <div class="flow">
          {open && <Results set={set} open={open} task={run} onChange={change} />}
          <Sharing host={store.host} open={open} />
        </div>
      </div>
    </dialog>
  );
}
