import type { JSX } from "preact";
import { isInputError, messageOf } from "../core/core.ts";
import type { Watch } from "../session/answers.ts";
import { Button } from "./controls.tsx";
import { useAsync } from "./use-async.ts";

interface Props {
  text: string;
  done?: string;
  isReady?: boolean;
  run(watch: Watch): unknown;
}

/** The work of this button may take a while, or fail. It is cancelled when the button leaves the screen. */
export function Action({ text, done = "", isReady = true, run }: Props): JSX.Element {
  const { value, error, share, start } = useAsync(async (watch) => [await run(watch)], [], false);
  const failure = isInputError(error)
    ? `${error.message} ${error.advice}`
    : `That failed: ${messageOf(error)}.`;
  return (
    <span>
      <Button disabled={!isReady} onClick={() => share === undefined && start()}>
        {text}
      </Button>{" "}
      <small role="status">{share !== undefined ? "Working…" : error ? failure : value && done}</small>
    </span>
  );
}

export function copyText(text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("this browser lets no page copy here; select the text instead");
  return navigator.clipboard.writeText(text);
}
