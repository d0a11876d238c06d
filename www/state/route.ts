// The route is stored in the URL fragment, which a browser never sends to a server.

const LINK_VERSION = "1";

/** `state` holds what the user has changed, as stored.ts packs it. */
export type Route =
  | { page: "explore"; state?: string }
  | { page: "learn" | "help" }
  | { page: "sandbox" | "lab"; present?: boolean; state?: string }
  | { page: "lesson"; lesson: string; step?: string; present?: boolean; state?: string };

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
  const [page, lesson, present] = [fields.get("page"), fields.get("lesson"), fields.has("present")];
  const state = fields.get("state") ?? undefined;
  if (page === "lesson" && lesson)
    return { page, lesson, step: fields.get("step") ?? undefined, present, state };
  if (page === "sandbox" || page === "lab") return { page, present, state };
  if (page === "explore") return { page, state };
  return page === "learn" || page === "help" ? { page } : undefined;
}
