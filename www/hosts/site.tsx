// These sheets must come first, because the panels' own sheets override them.
import "../widgets/base.css";
import "../pages/app.css";
import "./site.css";
import { render } from "preact";
import { loadFont } from "../font/font.ts";
import { heldByThisPage, startOfThisPage } from "../io/saved.ts";
import { App } from "../pages/app.tsx";
import { OPENING } from "../samples/examples.ts";
import { drop, openExample, openOwn, openSaved } from "../session/inputs.ts";
import { Store } from "../session/store.ts";
import { expectFile } from "../session/workers.ts";
import { checkBrowser } from "./browser-check.ts";
import { acceptDropAndPaste } from "./drop-and-paste.ts";
import { followLinks, SITE_HOST } from "./navigation.ts";
import { openFirstScreen } from "./prepare.ts";
import { takeKept } from "./reload.ts";
import { servedFiles } from "./served.ts";

const FONT_WAIT_MS = 2000;

const store = new Store(SITE_HOST);
const root = document.getElementById("app") as HTMLElement;
checkBrowser(root);
// The page waits a moment for its font, since a later change of font would shift the text.
Promise.race([loadFont(), new Promise((resolve) => setTimeout(resolve, FONT_WAIT_MS))]).then(() => {
  root.replaceChildren();
  render(<App store={store} />, root);
});

acceptDropAndPaste((files) => drop(store, files), expectFile);
addEventListener("error", ({ error }) => error && store.recover(error));

const IS_SAVED = import.meta.env.MODE === "saved";
if (IS_SAVED && !location.hash) history.replaceState(null, "", startOfThisPage());

const kept = IS_SAVED ? undefined : takeKept();

followLinks(store, async () => {
  if (kept) return openSaved(store, kept);
  if (IS_SAVED) return openSaved(store, heldByThisPage());
  const served = servedFiles();
  if (!served)
    return store.snapshot.route.page === "explore" ? openFirstScreen(store) : openExample(store, OPENING);
  return served.then(
    (files) => openOwn(store, files),
    (thrown) => store.report(thrown),
  );
});
