import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Snapshot } from "../session/snapshot.ts";
import type { Store } from "../session/store.ts";

/** The component renders again after each change in the store. */
export function useSnapshot(store: Store): Snapshot {
  const [, refresh] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    store.listeners.add(refresh);
    return () => void store.listeners.delete(refresh);
  }, [store]);
  return store.snapshot;
}
