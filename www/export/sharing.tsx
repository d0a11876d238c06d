// A link, and the whole explorer as one file.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { packSaved } from "../formats/saved.ts";
import { linkTo } from "../route.ts";
import { currentLink, explorerLink, storedOf } from "../session/navigation.ts";
import type { Open } from "../session/workbench.ts";
import { download } from "../ui/download.ts";
import { Action, copy } from "./action.tsx";

/** The explorer as one page. A saved file is one already. */
async function onePage(): Promise<string> {
  if (import.meta.env.MODE === "saved") {
    const page = document.documentElement.cloneNode(true) as HTMLElement;
    for (const part of page.querySelectorAll("#app, #saved")) part.replaceChildren();
    return `<!doctype html>\n${page.outerHTML}`;
  }
  const response = await fetch("assets/one-page.txt", { cache: "no-cache" });
  if (!response.ok) throw new Error(`the page could not be fetched (status ${response.status})`);
  return response.text();
}

/** Without `open`, it is for the lessons. */
export function Sharing({ open }: { open?: Open }): JSX.Element {
  const [link] = useState(
    () => new URL(open ? explorerLink(open) : "", currentLink()).href + (open ? "" : location.hash),
  );
  const isPrivate = open?.state.example === null;
  const save = async (): Promise<void> => {
    const saved = { files: open?.dataset.files ?? [], state: open ? storedOf(open) : null };
    const start = open ? "" : location.hash || linkTo({ page: "learn" });
    download(open ? "analysis.html" : "lessons.html", await packSaved(await onePage(), saved, start));
  };
  const embedded = Object.assign(new URL(link), { search: "embed" }).href;
  const frame = `<iframe src="${embedded.replaceAll("&", "&amp;").replaceAll('"', "%22")}" title="ROC Explorer" width="100%" height="620"></iframe>`;
  return (
    <section class="flow">
      <h3>Link</h3>
      <input
        type="text"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="options">
        <Action text="Copy the link" done="Copied" run={() => copy(link)} />
        {!isPrivate && <Action text="Copy an iframe" done="Copied" run={() => copy(frame)} />}
        <span class="quiet">
          {isPrivate ? "It holds names and settings, and none of your rows." : "It holds the whole view."}
        </span>
      </p>
      <h3>One file</h3>
      <p class="options">
        <Action text="Save as one HTML file" run={save} />
        <span class="quiet">
          {open ? <b>It contains every row and column of your files.</b> : "It holds all the lessons."} It
          works with no network.
        </span>
      </p>
    </section>
  );
}
