import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Filter, isSame } from "../../core/core.ts";
import { LinkButton } from "../../widgets/controls.tsx";
import { usePanel, useViews } from "../../widgets/panel-context.tsx";
import { Pending } from "../../widgets/pending.tsx";
import "./slices.css";

interface Props {
  kind: "model_slices" | "gain_slices";
  onStart?(): void;
}

/** Searches for weak slices on request. A click on one filters the explorer. */
export function Slices({ kind, onStart }: Props): JSX.Element | undefined {
  const [{ tasks, choices, choose, previews }, [found]] = [usePanel(), useViews(kind)];
  const [isWanted, setIsWanted] = useState(false);
  const [opened, setOpened] = useState<{ name: string; filters: Filter[] }>();
  const [task, filters] = [tasks?.[kind], choices?.filters ?? []];
  // A large file is read without its features, until the search needs them.
  const mustRead =
    !choices?.keeps_features && previews?.some(({ columns }) => columns.some(({ is_unread }) => is_unread));
  useEffect(() => {
    if (!isWanted || mustRead) return;
    setIsWanted(false);
    task?.start();
  }, [isWanted, mustRead]);
  const start = (): void => {
    onStart?.();
    setIsWanted(true);
    if (mustRead) choose?.({ keeps_features: true });
  };
  const open = (slice: { name: string; filters: Filter[] }): void => {
    setOpened(slice);
    choose?.({ filters: [...filters, ...slice.filters] });
  };
  const others = filters.filter((filter) => !opened?.filters.some((own) => isSame(own, filter)));
  return (
    task && (
      <div class="slices" data-value="slices">
        {others.length < filters.length && (
          <p>
            Showing only the rows where {opened?.name}.{" "}
            <LinkButton onClick={() => choose?.({ filters: others })}>Leave the slice</LinkButton>
          </p>
        )}
        <Pending
          task={{ ...task, start }}
          action="Search all columns for weak slices"
          refused="There is no search"
          isQuiet
        >
          <div aria-live="polite">
            {found && <p class="quiet">{found.summary}</p>}
            <ul>
              {found?.slices.map((slice) => (
                <li key={slice.name}>
                  <LinkButton title="Keep only these rows" disabled={!choose} onClick={() => open(slice)}>
                    {slice.name}
                  </LinkButton>
                  : {slice.evidence}
                </li>
              ))}
            </ul>
          </div>
        </Pending>
      </div>
    )
  );
}
