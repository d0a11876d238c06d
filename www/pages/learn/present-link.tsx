import type { ComponentChildren, JSX, RenderableProps } from "preact";
import type { Host } from "../../session/host.ts";
import { linkTo, type Route, routeOf } from "../../state/route.ts";
import type { PageProps } from "./stage-link.ts";

/** The address holds the latest changes, and those stay when a presentation starts or stops. */
export function setPresenting(host: Host, present: boolean): void {
  host.go({ ...routeOf(host.currentLink().hash), present } as Route);
}

type LinkProps = { host: Host; route: Route & { present?: boolean } };

export function PresentLink({ host, route }: LinkProps): JSX.Element {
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

/** An iframe has no header, so it needs its own way back. */
function AllLessons({ host }: { host: Host }): JSX.Element | null {
  return host.isEmbedded ? (
    <a class="button" href={linkTo({ page: "learn" })}>
      All lessons
    </a>
  ) : null;
}

type NavProps = RenderableProps<PageProps & { label: string; controls?: ComponentChildren }>;

export function PageNav({ store, route, label, controls, children }: NavProps): JSX.Element {
  return (
    <nav aria-label={label} class="options page-nav">
      <AllLessons host={store.host} />
      <span class="title">
        <b>{label}.</b> {children}
      </span>
      {controls}
      {route.page !== "practice" && <PresentLink host={store.host} route={route} />}
    </nav>
  );
}
