// Everything that can be taken away. It is fetched when first opened.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Workbench } from "../session/workbench.ts";
import { FigurePicker } from "./figure-picker.tsx";
import { Results } from "./results.tsx";
import { Sharing } from "./sharing.tsx";
import "../style/export.css";

export function ExportDialog({ workbench, onClose }: { workbench: Workbench; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const open = workbench.snapshot.route.page === "explore" ? workbench.snapshot.open : undefined;
  return (
    <dialog ref={dialog} class="card" aria-labelledby="export-title" onClose={onClose}>
      <div class="options heading">
        <h2 id="export-title">Export and share</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      <div class="columns">
        <FigurePicker />
        <div class="flow">
          {open && <Results open={open} known={workbench.findings} />}
          <Sharing open={open} />
        </div>
      </div>
    </dialog>
  );
}
