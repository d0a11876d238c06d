// A check is a question that the student answers before the panels show the result.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Mark } from "../../core/core.ts";
import { Button } from "../../widgets/controls.tsx";

export interface Verdict {
  /** A text that is no answer is neither right nor wrong. */
  isRight?: boolean;
  reason: string;
}

export function verdictOf(mark: Mark | null): Verdict {
  const { is_right = false, is_attempt, reason = "" } = mark ?? {};
  return { isRight: is_attempt ? is_right : undefined, reason: is_right ? "" : reason };
}

export function VerdictText({ verdict }: { verdict?: Verdict }): JSX.Element | null {
  if (!verdict) return null;
  return (
    <span class={verdict.isRight ? "verdict" : "verdict wrong"}>
      {verdict.isRight !== undefined && <b>{verdict.isRight ? "✓ Right." : "✗ Not right."}</b>}{" "}
      {verdict.reason}{" "}
    </span>
  );
}

type AnswerProps = { label: string; onAnswer(text: string): void };

export function NumberAnswer({ label, onAnswer }: AnswerProps): JSX.Element {
  const [text, setText] = useState("");
  const submit = (): void => void (text.trim() && onAnswer(text));
  return (
    <span class="options number-answer">
      <input
        type="text"
        aria-label={label}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && submit()}
      />
      <Button aria-label={`Check: ${label}`} onClick={submit}>
        Check
      </Button>
    </span>
  );
}
