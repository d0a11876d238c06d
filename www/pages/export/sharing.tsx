import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { explained } from "../../core/core.ts";
import { fetchPart } from "../../core/module.ts";
import { packedRows } from "../../io/linked-rows.ts";
import { packFile, packSaved } from "../../io/saved.ts";
import { download } from "../../io/writers/download.ts";
import type { Host } from "../../session/host.ts";
import { explorerRoute, type Open, savedOf, storedWithResults } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { UNSAVED } from "../../state/linked-files.ts";
import { type CourseRoute, linkTo, OPENED_FILE, routeOf } from "../../state/route.ts";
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

/** Returns what a link holds when it carries no files. */
function heldByLink(open?: Open, lesson?: Store["shownLesson"], isFetched = false): string {
  if (open)
    return open.state.example === null
      ? "It holds names and settings, and none of your rows."
      : "It holds the example's name and the settings.";
  if (!lesson) return "It holds the settings, and none of your own rows or points.";
  return isFetched
    ? "It holds the lesson's address and the settings."
    : "It does not hold the lesson, and asks for its file.";
}

interface Props {
  host: Host;
  open?: Open;
  lesson?: Store["shownLesson"];
}

/** Without an open analysis, the link and the file are for the lessons, and for a lecturer's own if one is shown. */
export function Sharing({ host, open, lesson }: Props): JSX.Element {
  const [here] = useState(() => host.currentLink());
  const route = routeOf(here.hash) as CourseRoute;
  const isFetched = lesson !== undefined && route.from !== OPENED_FILE;
  const isPrivate = open ? open.state.example === null : lesson !== undefined && !isFetched;
  // A lesson with no data of its own has nothing to keep out of the link.
  const [hasRows, setHasRows] = useState(
    here.hash.includes("&rows=") || (isPrivate && lesson?.hasData === false),
  );
  const files = open?.loaded.files ?? lesson?.files ?? [];
  const { value: rows, error } = useAsync(
    async () => (hasRows && files.length > 0 ? packedRows(files) : undefined),
    [hasRows],
  );
  const toLesson = (rows?: string): string => {
    const names = files.slice(0, rows ? undefined : 1).map(({ name }) => name);
    return linkTo({ ...route, from: OPENED_FILE, files: names.join("/"), rows });
  };
  const hash = open
    ? linkTo(explorerRoute(storedWithResults(open), rows))
    : isPrivate
      ? toLesson(rows)
      : here.hash;
  const link = new URL(hash, here).href;
  const save = async (): Promise<void> => {
    const start = open ? "" : lesson ? toLesson() : here.hash || linkTo({ page: "learn" });
    download(
      open ? "analysis.html" : "lessons.html",
      await packSaved(await onePage(), { ...savedOf(open), files, start }, packFile),
    );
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
            <b>
              It contains {open ? "every row and column of your files" : "your lesson and all its data"}.
              Anyone with the link can read them.
            </b>
          ) : (
            heldByLink(open, lesson, isFetched)
          )}
        </span>
      </p>
      {isPrivate && (
        <p class="options">
          <Checkbox checked={hasRows} onChange={setHasRows}>
            {open ? "Put the data in the link" : "Put the lesson and its data in the link"}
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
          {open ? (
            <b>It contains every row and column of your files.</b>
          ) : lesson ? (
            <b>It contains your lesson and all its data, and the built-in lessons.</b>
          ) : (
            "It holds the built-in lessons, and none of your own files."
          )}{" "}
          It works with no network.
        </span>
      </p>
    </section>
  );
}
