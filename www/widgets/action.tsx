import type { JSX } from "preact";
import { explained, inputError } from "../core/core.ts";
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
  const { value, error, share, start, cancel } = useAsync(async (watch) => [await run(watch)], [], false);
  const failure = error ? explained(error) : undefined;
  return (
    <span>
      <Button disabled={!isReady} onClick={() => share === undefined && start()}>
        {text}
      </Button>{" "}
      <small role="status" class={failure && "unmet"}>
        {failure ? `${failure.message} ${failure.advice}` : value && done}
      </small>
      {share !== undefined && (
        <span class="late">
          <progress aria-label={text} {...(share > 0 && { value: share })} />{" "}
          <Button onClick={cancel}>Cancel</Button>
        </span>
      )}
    </span>
  );
}

/** A word processor takes the HTML, if there is any. */
export async function copyText(text: string, html?: string): Promise<void> {
  try {
    const blob = (type: string, part: string) => ({ [type]: new Blob([part], { type }) });
    if (html)
      await navigator.clipboard.write([
        new ClipboardItem({ ...blob("text/plain", text), ...blob("text/html", html) }),
      ]);
    else await navigator.clipboard.writeText(text);
  } catch {
    throw inputError(
      "",
      "The browser does not let this page copy.",
      "Select the text, and copy it yourself.",
    );
  }
}
