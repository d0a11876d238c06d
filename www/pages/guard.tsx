import type { ComponentChildren, RenderableProps } from "preact";
import { useErrorBoundary } from "preact/hooks";

export function Guard(props: RenderableProps<{ onFault(error: unknown): void }>): ComponentChildren {
  const [error] = useErrorBoundary(props.onFault);
  return error ? null : props.children;
}
