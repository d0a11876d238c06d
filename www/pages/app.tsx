import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { NOT_DOWNLOADED } from "../core/core.ts";
import { EXAMPLES, type ExampleName } from "../samples/examples.ts";
import { openInExplorer } from "../session/inputs.ts";
import { retried } from "../session/snapshot.ts";
import type { Store } from "../session/store.ts";
import { complete, whenComplete } from "../session/viewer.ts";
import { linkTo, type Route } from "../state/route.ts";
import { Button, FileButton, Select } from "../widgets/controls.tsx";
import { Toast } from "../widgets/progress.tsx";
import { useLoaded } from "../widgets/use-async.ts";
import { Explore } from "./explore/explore.tsx";
import { FirstPicture } from "./explore/first-picture.tsx";
import { Guard } from "./guard.tsx";
import { ErrorNotice, ExplorerNotices } from "./notices.tsx";
import { useSnapshot } from "./use-snapshot.ts";

const notDownloaded = (): Promise<never> => Promise.reject(NOT_DOWNLOADED);

/** The lessons and the Export dialog are fetched only when they are first needed. */
function Learn({ store, route }: { store: Store; route: Route }): JSX.Element {
  const module = useLoaded(
    async () => (await Promise.all([import("./learn/learn.tsx").catch(notDownloaded), complete(store)]))[0],
  ).value;
  return module ? <module.LearnPages store={store} route={route} /> : <Toast text="Loading" />;
}

function Export(props: { store: Store; purpose?: string; onClose(): void }): JSX.Element {
  const module = useLoaded(() => import("./export/dialog.tsx").catch(notDownloaded)).value;
  return module ? <module.ExportDialog {...props} /> : <Toast text="Loading" />;
}

type HeaderProps = { store: Store; invites: boolean; onExport(): void };

function Header({ store, invites, onExport }: HeaderProps): JSX.Element {
  const { route } = store.snapshot;
  const listed = Object.entries(EXAMPLES).filter(([, example]) => !("isForLab" in example));
  const examples = listed.map(([name, { title }]) => [name, title] as const);
  const section = route.page === "explore" || route.page === "help" ? route.page : "learn";
  const link = (page: typeof section, text: string, onClick?: () => void): JSX.Element => (
    <a href={linkTo({ page })} aria-current={page === section && "page"} onClick={onClick}>
      {text}
    </a>
  );
  const retry = (): void => store.apply(retried);
  const startExport = (): void => {
    if (store.error === NOT_DOWNLOADED) retry();
    onExport();
  };
  return (
    <header class="options top">
      <h1>ROC Explorer</h1>
      <nav aria-label="Main">
        {link("explore", "Explore")}
        {link("learn", "Learn", retry)}
        {link("help", "Help", retry)}
      </nav>
      <p class="promise quiet clipped">Nothing is uploaded.</p>
      <div class="actions">
        <Select
          label="Examples"
          value=""
          isMenu
          options={[["", "Examples"], ...examples]}
          onChange={(name) => name && openInExplorer(store, name as ExampleName)}
        />
        <Button onClick={startExport}>Export</Button>
        <FileButton
          label="Open files"
          class={invites ? "primary" : ""}
          onFiles={(files) => openInExplorer(store, files)}
        />
      </div>
    </header>
  );
}

export function App({ store }: { store: Store }): JSX.Element {
  const [{ route, attempts, analysis, work }, { open, refusal }] = [useSnapshot(store), store];
  const [exporting, setExporting] = useState<{ purpose?: string }>();
  // The dialog shows what was on the screen when it opened, so it closes when that changes.
  useLayoutEffect(() => setExporting(undefined), [route, open?.summary]);
  // These are memoised, so that progress and errors do not render the panels again.
  const explore = useMemo(
    () => open && <Explore store={store} open={open} onExport={(purpose) => setExporting({ purpose })} />,
    [open, refusal, store.endedWork],
  );
  // A screen has one primary button. Beside an example it opens a file, and elsewhere it is the page's own.
  const invites = route.page === "explore" && open?.state.example !== null && !store.error;
  const header = useMemo(
    () => (
      <Header store={store} invites={invites} onExport={() => whenComplete(store, () => setExporting({}))} />
    ),
    [route, invites],
  );
  const onExportFault = (error: unknown): void => {
    setExporting(undefined);
    store.report(error);
  };
  const { isEmbedded, cameFrom } = store.host;
  const isPresenting = "present" in route && route.present === true;
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("presenting", isPresenting);
    document.documentElement.classList.toggle("embedded", isEmbedded);
  }, [isPresenting]);
  return (
    <>
      {/* In older browsers, a fixed box inside the frame would scroll with it. */}
      {work.kind !== "idle" && <Toast {...work} onCancel={() => store.stop()} />}
      <div class="frame">
        <div class={route.page === "explore" ? "page exploring" : "page"}>
          {!isPresenting && !isEmbedded && header}
          <main class={work.kind === "changing" ? "main flow outdated" : "main flow"}>
            {(isPresenting || isEmbedded) && <h1 class="unseen">ROC Explorer</h1>}
            {isEmbedded && cameFrom && route.page === "explore" && (
              <p class="options">
                <a class="button" href={cameFrom}>
                  Back
                </a>
              </p>
            )}
            <ErrorNotice store={store} />
            {route.page === "explore" && <ExplorerNotices store={store} />}
            {route.page !== "explore" && (
              <Guard key={`${route.page} ${attempts}`} onFault={(error) => store.report(error)}>
                <Learn store={store} route={route} />
              </Guard>
            )}
            {!import.meta.env.IS_INLINE && route.page === "explore" && analysis.kind === "starting" && (
              <FirstPicture />
            )}
            {route.page === "explore" && open && (
              <Guard onFault={(error) => store.recover(error)}>{explore}</Guard>
            )}
          </main>
        </div>
      </div>
      {exporting && (
        <Guard onFault={onExportFault}>
          <Export store={store} {...exporting} onClose={() => setExporting(undefined)} />
        </Guard>
      )}
    </>
  );
}
