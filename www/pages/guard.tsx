import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";

export function Guard(props: {
  onFault(error: unknown): void;
  children: ComponentChildren;
}): ComponentChildren {
  const [error] = useErrorBoundary(props.onFault);
  return error ? null : props.children;
}
