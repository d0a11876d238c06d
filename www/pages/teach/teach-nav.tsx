import type { JSX, RenderableProps } from "preact";
import type { Host } from "../../session/host.ts";
import { type CourseAddress, linkTo, type Route } from "../../state/route.ts";
import { Action, copyText } from "../../widgets/action.tsx";

/** The links to the course pack lead back to the playlist and the exercise that the lecturer last had. */
export const visited: { playlist?: string; seed: string } = { seed: "1" };

/** A saved file has no address that a student could open. */
export function CopyLink({
  text,
  host,
  route,
}: {
  text: string;
  host: Host;
  route: Route;
}): JSX.Element | null {
  const run = (): Promise<void> => copyText(new URL(linkTo(route), host.currentLink()).href);
  return document.URL.startsWith("file:") ? null : <Action text={text} done="Copied" run={run} />;
}

type Props = RenderableProps<{ page: Route["page"]; address?: CourseAddress }>;

/** The parts of the course pack pass the chosen playlist or lesson on to each other. */
export function TeachNav({ page, address, children }: Props): JSX.Element {
  const parts: [string, Route][] = [
    ["Playlist", { page: "teach", ...address }],
    ["Handout", { page: "handout", ...address }],
    ["Question bank", { page: "quiz", ...address }],
    ["Homework", { page: "practice", ...address, seed: visited.seed, key: true }],
  ];
  return (
    <nav aria-label="Course pack" class="options teach-nav">
      {parts.map(([title, route]) => (
        <a key={title} href={linkTo(route)} aria-current={route.page === page && "page"}>
          {title}
        </a>
      ))}
      <span class="options">{children}</span>
    </nav>
  );
}
