// The whole core is fetched before it is needed, so that a tab or a dropped file does not wait for it.
import type { Store } from "../session/store.ts";
import { complete, openInViewer } from "../session/viewer.ts";
import { isFileExpected } from "../session/workers.ts";

const IDLE_MS = 500;

/** A computer fetches the core soon after the first screen is live.
 * A phone, or a user who saves data, fetches it at the first touch. */
export async function openFirstScreen(store: Store): Promise<void> {
  await openInViewer(store);
  // A failure is reported when the core is needed.
  const prepare = (): Promise<void> => complete(store).catch(() => {});
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, prepare, { once: true, capture: true });
  const savesData = Reflect.get(navigator, "connection")?.saveData;
  // A file that is on its way will replace the example, and needs all the cores.
  const isIdle = (): boolean => !isFileExpected() && store.snapshot.work.kind === "idle";
  if (!savesData && matchMedia("(any-pointer: fine)").matches)
    setTimeout(() => isIdle() && prepare(), IDLE_MS);
}
