// A button whose work may take a while, or fail. Closing the dialog gives the work up.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isInputError, messageOf } from "../core.ts";

interface Props {
  text: string;
  done?: string;
  isReady?: boolean;
  run(signal: AbortSignal): unknown;
}

export function Action({ text, done = "", isReady = true, run }: Props): JSX.Element {
  const [status, setStatus] = useState<string | null>("");
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);
  const onClick = async (): Promise<void> => {
    if (status === null) return;
    setStatus(null);
    try {
      await run(closing.signal);
      setStatus(done);
    } catch (thrown) {
      setStatus(
        isInputError(thrown) ? `${thrown.message} ${thrown.advice}` : `That failed: ${messageOf(thrown)}.`,
      );
    }
  };
  return (
    <span>
      <button type="button" disabled={!isReady} onClick={onClick}>
        {text}
      </button>{" "}
      <small role="status">{status ?? "Working…"}</small>
    </span>
  );
}

export function copy(text: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("this browser lets no page copy here; select the text instead");
  return navigator.clipboard.writeText(text);
}
