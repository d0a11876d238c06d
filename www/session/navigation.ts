// Keeps the address and the screen in step.
import { inputError } from "../core.ts";
import { go, routeOf } from "../route.ts";
import type { ExampleName } from "../samples/examples.ts";
import type { Workbench } from "./workbench.ts";

export const BROKEN_LINK = inputError(
  "",
  "This link is broken, or comes from a newer ROC Explorer.",
  "The usual view is shown in its place.",
);

/** `openFirst` opens what is shown when the link names nothing. */
export function followLinks(workbench: Workbench, openFirst: () => Promise<void>): void {
  const follow = async (opening?: Promise<void>): Promise<void> => {
    const route = routeOf(location.hash);
    workbench.show(route ?? { page: "explore" });
    await opening;
    if (!route) workbench.report(BROKEN_LINK);
  };
  addEventListener("hashchange", () => follow());
  follow(openFirst());
}

export function openInExplorer(workbench: Workbench, what: File[] | ExampleName): Promise<void> {
  if (workbench.snapshot.route.page !== "explore") go({ page: "explore" });
  return typeof what === "string" ? workbench.openExample(what) : workbench.openFiles(what);
}
