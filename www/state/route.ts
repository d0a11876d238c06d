// The route is stored in the URL fragment, which a browser never sends to a server.

const LINK_VERSION = "1";

/** A lesson from this address is the file that the user opened. */
export const OPENED_FILE = "-";

/** These fields name a course. `from` is a lesson's address, and `files` names opened files, with slashes between them. */
export interface CourseAddress {
  lesson?: string;
  playlist?: string;
  from?: string;
  files?: string;
  rows?: string;
}

export interface CourseRoute extends CourseAddress {
  page: "lesson" | "teach" | "handout" | "quiz";
  step?: string;
  present?: boolean;
  state?: string;
}

/** `state` holds what the user has changed, and `rows` the files of a link that carries them. */
export type Route =
  | { page: "explore"; state?: string; rows?: string }
  | ({ page: "practice"; seed?: string; key?: boolean } & CourseAddress)
  | { page: "learn" | "help" }
  | { page: "sandbox" | "lab" | "boundaries"; present?: boolean; state?: string }
  | CourseRoute;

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
  const { page, lesson, playlist, from, files, step, state, rows, seed } = Object.fromEntries(
    [...fields].filter(([, value]) => value),
  );
  const [present, course] = [fields.has("present"), { lesson, playlist, from, files, rows }];
  if (page === "lesson" && (lesson || playlist || from)) return { page, ...course, step, present, state };
  if (page === "teach" || page === "handout" || page === "quiz") return { page, ...course };
  if (page === "sandbox" || page === "lab" || page === "boundaries") return { page, present, state };
  if (page === "explore") return { page, state, rows };
  if (page === "practice") return { page, ...course, seed, key: fields.get("key") === "1" };
  return page === "learn" || page === "help" ? { page } : undefined;
}
