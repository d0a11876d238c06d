import type { JSX } from "preact";
import type { Host } from "../../session/host.ts";
import { linkTo, type Route, routeOf } from "../../state/route.ts";

/** The address holds the latest changes, and those stay when a presentation starts or stops. */
export function setPresenting(host: Host, present: boolean): void {
  host.go({ ...routeOf(host.currentLink().hash), present } as Route);
}

export function PresentLink({
  host,
  route,
}: {
  host: Host;
  route: Route & { present?: boolean };
}): JSX.Element {
  const onClick = (event: MouseEvent): void => {
    event.preventDefault();
    setPresenting(host, !route.present);
  };
  return (
    <a class="button" href={linkTo({ ...route, present: !route.present } as Route)} onClick={onClick}>
      {route.present ? "Stop" : "Present"}
    </a>
  );
}
