// The whole core is fetched before it is needed, so that a tab or a dropped file does not wait for it.
import type { Store } from "../session/store.ts";
import { expectFile } from "../session/workers.ts";

const IDLE_MS = 500;

/** A computer prepares soon after the first screen is live. A phone, or a user who saves data, must touch it first. */
export function prepareEarly(store: Store): void {
  // A failure is reported when the core is needed.
  const complete = (): Promise<void> => store.complete().catch(() => {});
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, complete, { once: true, capture: true });
  const savesData = Reflect.get(navigator, "connection")?.saveData;
  if (savesData || !matchMedia("(any-pointer: fine)").matches) return;
  const onFirstScreen = (): void => {
    if (!store.snapshot.open?.isInViewer) return;
    store.listeners.delete(onFirstScreen);
    setTimeout(
      () => complete().then(() => store.snapshot.open?.state.example && !store.snapshot.busy && expectFile()),
      IDLE_MS,
    );
  };
  store.listeners.add(onFirstScreen);
}
