import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { explained } from "../../core/core.ts";
import { fetchPart } from "../../core/module.ts";
import { packedRows } from "../../io/linked-rows.ts";
import { packSaved } from "../../io/saved.ts";
import { download } from "../../io/writers/download.ts";
import type { Host } from "../../session/host.ts";
import { explorerRoute, type Open, savedOf, storedWithResults } from "../../session/plan.ts";
import { UNSAVED } from "../../state/linked-files.ts";
import { linkTo } from "../../state/route.ts";
import { Action, copyText } from "../../widgets/action.tsx";
import { Checkbox } from "../../widgets/controls.tsx";
import { useAsync } from "../../widgets/use-async.ts";

/** Returns the explorer as one page. A saved file is such a page already. */
async function onePage(): Promise<string> {
  if (import.meta.env.MODE === "saved") {
    const page = document.documentElement.cloneNode(true) as HTMLElement;
    for (const part of page.querySelectorAll("#app, #saved")) part.replaceChildren();
    return `<!doctype html>\n${page.outerHTML}`;
  }
  return (await fetchPart("assets/one-page.txt", { cache: "no-cache" })).text();
}

/** Without an open analysis, the link and the file are for the lessons. */
export function Sharing({ host, open }: { host: Host; open?: Open }): JSX.Element {
  const [here] = useState(() => host.currentLink());
  const [hasRows, setHasRows] = useState(here.hash.includes("&rows="));
  const { value: rows, error } = useAsync(
    async () => (hasRows && open ? packedRows(open.loaded.files) : undefined),
    [hasRows],
  );
  const link = open ? new URL(linkTo(explorerRoute(storedWithResults(open), rows)), here).href : here.href;
  const isPrivate = open?.state.example === null;
  const save = async (): Promise<void> => {
    const start = open ? "" : here.hash || linkTo({ page: "learn" });
    download(open ? "analysis.html" : "lessons.html", await packSaved(await onePage(), savedOf(open), start));
  };
  const embedded = Object.assign(new URL(link), { search: "embed" }).href;
  const frame = `<iframe src="${embedded.replaceAll("&", "&amp;").replaceAll('"', "%22")}" title="ROC Explorer" allow="clipboard-write" width="100%" height="620"></iframe>`;
  return (
    <section class="flow">
      <h3>Link</h3>
      <input
        type="text"
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <p class="options">
        <Action text="Copy the link" done="Copied" run={() => copyText(link)} />
        {(!isPrivate || rows) && <Action text="Copy an iframe" done="Copied" run={() => copyText(frame)} />}
        <span class="quiet">
          {rows ? (
            <b>It contains every row and column of your files. Anyone with the link can read them.</b>
          ) : isPrivate ? (
            "It holds names and settings, and none of your rows."
          ) : (
            "It holds the example's name and the settings."
          )}
        </span>
      </p>
      {isPrivate && (
        <p class="options">
          <Checkbox checked={hasRows} onChange={setHasRows}>
            Put the data in the link
          </Checkbox>
          {error !== undefined && (
            <span class="unmet">
              {explained(error).message} {explained(error).advice}
            </span>
          )}
        </p>
      )}
      {open?.loaded.files.map((file) => {
        const unsaved = UNSAVED[file.name];
        return (
          unsaved &&
          !rows && (
            <p key={file.name} class="options">
              <Action text="Save the rows" run={() => download(unsaved.saveAs, [file])} />
              <span class="quiet">The {unsaved.noun} are in no file yet. Send them with the link.</span>
            </p>
          )
        );
      })}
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
