import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { Button } from "../../widgets/controls.tsx";
import { FigurePicker } from "./figure-picker.tsx";
import { PURPOSES } from "./purposes.ts";
import { Sharing } from "./sharing.tsx";
import { useExported } from "./use-exported.ts";
import "./export.css";

/** The dialog opens on the purpose that was last picked. */
let lastPurpose: (typeof PURPOSES)[number] | undefined;

function Purposes({ store, open, purpose }: { store: Store; open: Open; purpose?: string }): JSX.Element {
  const asked = PURPOSES.find(({ title }) => title === purpose);
  const [[chosen, setChosen], exported] = [useState(asked ?? lastPurpose), useExported(store, open)];
  lastPurpose = chosen;
  return (
    <>
      <div class="purposes" role="radiogroup" aria-labelledby="export-title">
        {PURPOSES.map((purpose) => (
          <label key={purpose.title}>
            <input
              type="radio"
              name="purpose"
              checked={purpose === chosen}
              onChange={() => setChosen(purpose)}
            />
            <b>{purpose.title}</b> <small>{purpose.gives}</small>
          </label>
        ))}
      </div>
      {chosen && (
        <div class="columns purpose">
          <chosen.Content {...exported} />
        </div>
      )}
    </>
  );
}

/** A lesson has no report, so it can only be shown or linked to. */
export function ExportDialog({
  store,
  purpose,
  onClose,
}: {
  store: Store;
  purpose?: string;
  onClose(): void;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const open = store.snapshot.route.page === "explore" ? store.open : undefined;
  return (
    <dialog ref={dialog} class="floating" aria-labelledby="export-title" onClose={onClose}>
      <div class="options spread">
        <h2 id="export-title" class="headline">
          {open ? "What is it for?" : "A slide or a link"}
        </h2>
        <Button onClick={() => dialog.current?.close()}>Close</Button>
      </div>
      {open ? (
        <Purposes store={store} open={open} purpose={purpose} />
      ) : (
        <div class="columns purpose">
          <FigurePicker medium="slide" />
          <Sharing host={store.host} lesson={store.shownLesson} />
        </div>
      )}
    </dialog>
  );
}
