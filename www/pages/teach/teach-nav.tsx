import type { JSX, RenderableProps } from "preact";
import { type CourseAddress, linkTo, type Route } from "../../state/route.ts";

type Props = RenderableProps<{ page: Route["page"]; address?: CourseAddress }>;

/** The parts of the course pack pass the chosen playlist or lesson on to each other. */
export function TeachNav({ page, address, children }: Props): JSX.Element {
  const parts: [string, Route][] = [
    ["Playlist", { page: "teach", ...address }],
    ["Handout", { page: "handout", ...address }],
    ["Question bank", { page: "quiz", ...address }],
    ["Homework", { page: "practice", ...address, seed: "1", key: true }],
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
