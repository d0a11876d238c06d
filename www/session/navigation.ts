// Keeps the address and the screen in step. Each set of files gets an entry in the history.
import { isSavedFile, type Saved, unpackSaved } from "../formats/saved.ts";
import { go, linkTo, routeOf } from "../route.ts";
import type { ExampleName } from "../samples/examples.ts";
import type { State } from "../state.ts";
import { BROKEN_LINK, isStored, packed, type Stored, unpacked } from "../stored.ts";
import type { Open, Workbench } from "./workbench.ts";

/** Browsers refuse an address that changes with every move of the slider. */
const SETTLE_MS = 300;
let pending: { timer: ReturnType<typeof setTimeout>; write(): void } | undefined;

function flush(): void {
  clearTimeout(pending?.timer);
  pending?.write();
  pending = undefined;
}

/** Rewrites the current entry soon, unless the user has left it by then. */
export function replaceSoon(hash: () => string, entry: unknown = history.state): void {
  clearTimeout(pending?.timer);
  const from = location.hash;
  const write = (): void => void (location.hash === from && history.replaceState(entry, "", hash()));
  pending = { write, timer: setTimeout(flush, SETTLE_MS) };
}

export function currentLink(): string {
  flush();
  return location.href;
}

export function storedOf({ state, dataset, summary }: Open): Stored {
  return {
    ...state,
    files: dataset.files.map(({ name }) => name),
    models: summary.models.map(({ key }) => key),
  };
}

export function explorerLink(open: Open): string {
  return linkTo({ page: "explore", state: packed(storedOf(open)) });
}

/** `openFirst` opens what is shown when the link names nothing. */
export function followLinks(workbench: Workbench, openFirst: () => Promise<void>): void {
  /** The files behind the entries that this page made, with the state that each was left in. */
  const entries = new Map<number, { files: File[]; state: State }>();
  let following = 0;

  const record = (): void => {
    const { open, route } = workbench.snapshot;
    const entry = entries.get(history.state);
    if (!open || route.page !== "explore" || following > 0 || entry?.state === open.state) return;
    if (entry?.files === open.dataset.files) {
      entry.state = open.state;
      replaceSoon(() => explorerLink(open));
      return;
    }
    const key = Math.random();
    entries.set(key, { files: open.dataset.files, state: open.state });
    flush();
    if (entry) history.pushState(key, "", explorerLink(open));
    // The first screen keeps the plain address until something is changed.
    else
      history.replaceState(
        key,
        "",
        location.hash === linkTo(route) && !route.state ? explorerLink(open) : undefined,
      );
  };

  const restore = async (text?: string): Promise<boolean> => {
    const [entry, stored] = [entries.get(history.state), text && unpacked(text)];
    if (entry) {
      if (entry.files !== workbench.snapshot.open?.dataset.files)
        await workbench.openFiles(entry.files, entry.state);
      return true;
    }
    if (!isStored(stored)) return !text;
    if (!stored.example) {
      workbench.awaitFiles(stored);
      return true;
    }
    await workbench.openExample(stored.example, stored);
    return workbench.snapshot.trouble === undefined;
  };

  const follow = async (): Promise<void> => {
    const route = routeOf(location.hash);
    following++;
    workbench.show(route ?? { page: "explore" });
    const isWhole = route !== undefined && (route.page !== "explore" || (await restore(route.state)));
    if (!workbench.snapshot.open && !workbench.snapshot.busy) await openFirst();
    if (!isWhole) workbench.report(BROKEN_LINK);
    following--;
    record();
  };
  // A new entry takes a few milliseconds, which the first frame of a new file need not wait for.
  workbench.listeners.add(() => requestAnimationFrame(() => setTimeout(record)));
  addEventListener("popstate", follow);
  follow();
}

export async function openSaved(workbench: Workbench, saved: Promise<Saved>): Promise<void> {
  try {
    const { files, state } = await saved;
    await (state ? workbench.openFiles(files, state) : workbench.openExample("biopsies"));
  } catch (thrown) {
    workbench.report(thrown);
  }
}

export async function openInExplorer(
  workbench: Workbench,
  what: File[] | ExampleName,
  positive?: string,
): Promise<void> {
  const { route } = workbench.snapshot;
  if (typeof what === "string") await workbench.openExample(what);
  // Looking into every file first would hold up its reading by a frame.
  else if (what.length === 1 && what[0] && /\.html?$/i.test(what[0].name) && (await isSavedFile(what[0])))
    await openSaved(workbench, what[0].text().then(unpackSaved));
  else await workbench.openFiles(what, { choices: { positive } });
  // Going first would leave the earlier analysis in the history, between the lesson and this one.
  if (route.page !== "explore" && workbench.snapshot.route === route) go({ page: "explore" });
}
