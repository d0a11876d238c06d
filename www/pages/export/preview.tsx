import type { JSX } from "preact";
import { argumentsFor, commandLine } from "../../io/writers/record.ts";
import type { Exported } from "./use-exported.ts";

export function TextPreview({
  label,
  text,
  ...rest
}: {
  label: string;
  text?: string;
  class?: string;
}): JSX.Element {
  return (
    <textarea
      {...rest}
      aria-label={label}
      readOnly
      aria-busy={text === undefined}
      value={text ?? "Writing…"}
    />
  );
}

export const namesOf = ({ open }: Exported): string[] => open.loaded.files.map(({ name }) => name);

/** Shows the command that gives the same report. */
export function Command(exported: Exported): JSX.Element {
  const { run } = exported;
  return <code data-value="command">{run && commandLine(argumentsFor(namesOf(exported), run.flags))}</code>;
}
