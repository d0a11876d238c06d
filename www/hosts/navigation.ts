// The site keeps the address in sync with the screen. Each set of files, and each change of view, gets an entry in the history.

import { unpackedRows } from "../io/linked-rows.ts";
import { OPENING } from "../samples/examples.ts";
import type { Host } from "../session/host.ts";
import { openExample } from "../session/inputs.ts";
import { explorerRoute, type Open, storedOf, tasksOf } from "../session/plan.ts";
import { withAwaited } from "../session/snapshot.ts";
import type { Store } from "../session/store.ts";
import { linkTo, type Route, routeOf } from "../state/route.ts";
import type { State } from "../state/state.ts";
import { BROKEN_LINK, isStored, toStoredState, unpacked } from "../state/stored.ts";
import { reloadKeeping } from "./reload.ts";
import { addressWithoutToken } from "./served.ts";

/** Browsers limit how often the address may change, so it is written only after a pause. */
const SETTLE_MS = 300;
let pending: { timer: ReturnType<typeof setTimeout>; write(): void } | undefined;

function flush(): void {
  clearTimeout(pending?.timer);
  pending?.write();
  pending = undefined;
}

/** The entry is left alone if the user has gone elsewhere by then. */
function replaceSoon(route: () => Route): void {
  clearTimeout(pending?.timer);
  const [from, entry] = [location.hash, history.state];
  const write = (): void => void (location.hash === from && history.replaceState(entry, "", linkTo(route())));
  pending = { write, timer: setTimeout(flush, SETTLE_MS) };
}

export const SITE_HOST: Host = {
  isEmbedded: new URLSearchParams(location.search).has("embed"),
  go(route) {
    if (route.page === "explore") SITE_HOST.cameFrom = location.hash;
    location.hash = linkTo(route);
  },
  replaceSoon,
  reload(analysis) {
    flush();
    return reloadKeeping(analysis);
  },
  currentLink() {
    flush();
    return addressWithoutToken();
  },
};

function hasSameClass(a: State | undefined, b: State): boolean {
  const label = (state?: State) =>
    state?.choices.multi_label && state.choices.roles?.find(({ role }) => role === "label")?.column;
  return (
    (a?.choices.positive ?? null) === (b.choices.positive ?? null) &&
    (label(a) || null) === (label(b) || null)
  );
}

/** `openFirst` opens what is shown when the link names nothing. */
export function followLinks(store: Store, openFirst: () => Promise<unknown>): void {
  /** Each entry that this page made has its view here. The views of one analysis share its files and its last state. */
  const entries = new Map<number, { tab: string; analysis: { files: File[]; state: State } }>();
  let following = 0;
  /** This analysis is being opened, and the user may go to another page before it is. */
  let restoring: Route | undefined;
  /** Files that came in a link stay in the address, so that a reload keeps them. */
  const carried = new WeakMap<File, string>();
  const routeFor = (open: Open): Route => {
    const { awaited } = store.snapshot;
    // The first example only stands in while a link waits for its files.
    if (awaited && open.state.example === OPENING) return explorerRoute(awaited.stored);
    const rows = open.loaded.files.map((file) => carried.get(file));
    return explorerRoute(storedOf(open), rows.includes(undefined) ? undefined : rows.join("."));
  };

  const record = (): void => {
    const [{ open }, { route }] = [store, store.snapshot];
    const { tab, analysis: entry } = entries.get(history.state) ?? {};
    if (!open || route.page !== "explore" || following > 0 || entry?.state === open.state) return;
    // One class or label of many is a page of its own, so that Back returns to all the classes.
    const isOtherClass =
      (open.summary.class_reports.length > 0 || open.state.choices.multi_label) &&
      !hasSameClass(entry?.state, open.state);
    const analysis =
      entry?.files === open.loaded.files && !isOtherClass
        ? Object.assign(entry, { state: open.state })
        : { files: open.loaded.files, state: open.state };
    if (analysis === entry && tab === open.state.layout.tab) return void replaceSoon(() => routeFor(open));
    const key = Math.random();
    entries.set(key, { tab: open.state.layout.tab, analysis });
    flush();
    const link = linkTo(routeFor(open));
    if (entry) history.pushState(key, "", link);
    // The first screen keeps the plain address until something is changed.
    else history.replaceState(key, "", location.hash === linkTo(route) && !route.state ? link : undefined);
  };

  const restore = async (text?: string, rows?: string): Promise<boolean> => {
    const [{ tab = "", analysis: entry } = {}, stored] = [entries.get(history.state), text && unpacked(text)];
    if (entry) {
      const { open } = store;
      if (entry.files !== open?.loaded.files) await store.openFiles(entry.files, toStoredState(entry.state));
      else if (!hasSameClass(entry.state, open.state))
        await store.reread(open.loaded, { ...toStoredState(entry.state), otherTasks: tasksOf(open) });
      store.update(({ layout }) => ({ layout: { ...layout, tab } }));
      return true;
    }
    if (!isStored(stored)) return !text;
    if (rows) {
      const files = await unpackedRows(rows, stored.files).catch(() => []);
      for (const [at, file] of files.entries()) carried.set(file, rows.split(".")[at] ?? "");
      if (files.length > 0) await store.openFiles(files, stored);
      return files.length > 0;
    }
    if (!stored.example) {
      store.apply(withAwaited, { stored, given: [] });
      return true;
    }
    await openExample(store, stored.example, stored);
    return store.error === undefined;
  };

  const follow = async (): Promise<void> => {
    // A write that is still waiting belongs to the entry that was left, which may have this same address.
    clearTimeout(pending?.timer);
    pending = undefined;
    const route = routeOf(location.hash);
    following++;
    store.apply((snapshot) => ({ ...snapshot, route: route ?? { page: "explore" } }));
    // The address of any other page has no room for the analysis, so its entry in the history holds that for a reload.
    const [isElsewhere, hash] = [route?.page !== "explore", location.hash];
    const analysis: Route | undefined = !isElsewhere
      ? route
      : store.open
        ? undefined
        : history.state?.explorer;
    restoring = analysis ?? restoring;
    const isWhole =
      route !== undefined && (analysis?.page !== "explore" || (await restore(analysis.state, analysis.rows)));
    if (!store.open && store.snapshot.work.kind === "idle") await openFirst();
    if (route && isElsewhere && location.hash === hash)
      history.replaceState({ explorer: store.open ? routeFor(store.open) : restoring }, "");
    if (!isWhole) store.report(BROKEN_LINK);
    following--;
    record();
  };
  // A new entry takes a few milliseconds, which the first frame of a new file need not wait for.
  store.listeners.add(() => requestAnimationFrame(() => setTimeout(record)));
  addEventListener("popstate", follow);
  follow();
}
