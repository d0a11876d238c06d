import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.tsx";
import { Progress } from "./progress.tsx";
import type { Answers } from "./use-answers.ts";

interface Props {
  task?: Answers;
  /** A button with this text starts work that does not start by itself, or was cancelled. */
  action: string;
  /** The reason for a refusal follows these words. */
  refused?: string;
  /** The work adds to a picture, so its button is not the primary one. */
  isQuiet?: boolean;
}

/** Shows a task's button, progress or refusal above its results. The place keeps its height, so nothing jumps. */
export function Pending({ task, action, refused, isQuiet, children }: RenderableProps<Props>): JSX.Element {
  const [box, height] = [useRef<HTMLDivElement>(null), useRef(0)];
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      height.current = entry?.contentRect.height ?? 0;
    });
    observer.observe(box.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  const isBusy = task?.share !== undefined;
  return (
    <div
      ref={box}
      class="flow pending"
      aria-busy={isBusy}
      style={{ minHeight: `${isBusy ? height.current : 0}px` }}
    >
      {task?.refusal && (
        <p class="unmet">{refused ? `${refused}, because ${task.refusal}.` : task.refusal}</p>
      )}
      {isBusy && (
        <div class="late">
          <Progress text="Working" share={task.share || undefined} onCancel={task.cancel} />
        </div>
      )}
      {task && !task.isDone && !isBusy && !task.refusal && (
        <p>
          <Button class={isQuiet ? "settings" : "primary"} onClick={task.start}>
            {action}
          </Button>
        </p>
      )}
      {children}
    </div>
  );
}
