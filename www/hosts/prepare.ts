// The whole core is fetched before it is needed, so that a tab or a dropped file does not wait for it.
import type { Store } from "../session/store.ts";
import { complete } from "../session/viewer.ts";

const IDLE_MS = 500;

/** A computer prepares soon after the first screen is live. A phone, or a user who saves data, must touch it first. */
export function prepareEarly(store: Store): void {
  // A failure is reported when the core is needed.
  const prepare = (): Promise<void> => complete(store).catch(() => {});
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, prepare, { once: true, capture: true });
  const savesData = Reflect.get(navigator, "connection")?.saveData;
  if (savesData || !matchMedia("(any-pointer: fine)").matches) return;
  const onFirstScreen = (): void => {
    if (!store.open?.isInViewer) return;
    store.listeners.delete(onFirstScreen);
    setTimeout(prepare, IDLE_MS);
  };
  store.listeners.add(onFirstScreen);
}
