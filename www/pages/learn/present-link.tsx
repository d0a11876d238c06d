import type { JSX } from "preact";
import { linkTo, type Route } from "../../state/route.ts";

export function PresentLink({ route }: { route: Route & { present?: boolean } }): JSX.Element {
  return (
    <a class="button" href={linkTo({ ...route, state: undefined, present: !route.present } as Route)}>
      {route.present ? "Stop" : "Present"}
    </a>
  );
}
