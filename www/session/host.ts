import type { Saved } from "../io/saved.ts";
import type { Route } from "../state/route.ts";

/** The host gives an explorer its address, so that nothing else needs the browser's location or history. */
export interface Host {
  isEmbedded: boolean;
  /** This is the link of the page that last led to the explorer. An iframe has no header, so it shows this way back. */
  cameFrom?: string;
  go(route: Route): void;
  /** Rewrites the current address soon, and adds nothing to the history. */
  replaceSoon(route: () => Route): void;
  currentLink(): URL;
  /** Fetches the newest version of the explorer, and opens this analysis in it. */
  reload(analysis: Saved): Promise<void>;
}
