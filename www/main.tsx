import { render } from "preact";
import { heldByThisPage, startOfThisPage } from "./formats/saved.ts";
import { fetchFile } from "./samples/examples.ts";
import { wasmModule } from "./session/module.ts";
import { followLinks, openInExplorer, openSaved } from "./session/navigation.ts";
import { Workbench } from "./session/workbench.ts";
import { expectFile } from "./session/workers.ts";
import { App } from "./ui/app.tsx";
import { acceptDropAndPaste } from "./ui/intake.ts";
import "./style/base.css";
import "./style/page.css";
import "./style/counts.css";
import "./style/live.css";
import "./style/tabs.css";
import "./style/classes.css";

const workbench = new Workbench();
const root = document.getElementById("app") as HTMLElement;
root.replaceChildren();
render(<App workbench={workbench} />, root);

acceptDropAndPaste((files) => openInExplorer(workbench, files), expectFile);
addEventListener("error", ({ error }) => error && workbench.recover(error));

// Opening reports a failure; this only starts the download early.
wasmModule("small").catch(() => {});

const IS_SAVED = import.meta.env.MODE === "saved";
if (IS_SAVED && !location.hash) history.replaceState(null, "", startOfThisPage());

followLinks(workbench, () => {
  if (IS_SAVED) return openSaved(workbench, heldByThisPage());
  // The roc-explorer command lists here the files that it was given.
  const served = document.querySelector<HTMLMetaElement>('meta[name="served-files"]');
  if (!served) return workbench.openExample("biopsies");
  const names: string[] = JSON.parse(decodeURIComponent(served.content));
  return workbench.openFiles(Promise.all(names.map((name, index) => fetchFile(`files/${index}`, name))));
});
