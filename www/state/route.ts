// The route is stored in the URL fragment, which a browser never sends to a server.

const LINK_VERSION = "1";

/** A lesson from this address is the file that the user opened. */
export const OPENED_FILE = "-";

/** `state` holds what the user has changed, `rows` the files of a link that carries them, and `from` a lesson's address. */
export type Route =
  | { page: "explore"; state?: string; rows?: string }
  | { page: "practice"; seed?: string }
  | { page: "learn" | "help" }
  | { page: "sandbox" | "lab" | "boundaries"; present?: boolean; state?: string }
  | { page: "lesson"; lesson?: string; from?: string; step?: string; present?: boolean; state?: string };

export function linkTo(route: Route): string {
  const fields = Object.entries(route).flatMap(([name, value]) =>
    value ? [[name, value === true ? "1" : value]] : [],
  );
  return `#${new URLSearchParams([["v", LINK_VERSION], ...fields])}`;
}

/** Returns nothing for a link that this version cannot follow. */
export function routeOf(hash: string): Route | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  // Safari has `fields.size` only from version 17.
  if (fields.toString() === "") return { page: "explore" };
  if (fields.get("v") !== LINK_VERSION) return undefined;
  const names = ["page", "lesson", "from", "step", "state", "rows", "seed"];
  const [page, lesson, from, step, state, rows, seed] = names.map((name) => fields.get(name) ?? undefined);
  const present = fields.has("present");
  if (page === "lesson" && (lesson || from)) return { page, lesson, from, step, present, state };
  if (page === "sandbox" || page === "lab" || page === "boundaries") return { page, present, state };
  if (page === "explore") return { page, state, rows };
  if (page === "practice") return { page, seed };
  return page === "learn" || page === "help" ? { page } : undefined;
}
