import type { JSX } from "preact";
import type { Mcnemar } from "../../core/core.ts";
import { usePanel, useQuery } from "../../widgets/panel-context.tsx";
import { Pending } from "../../widgets/pending.tsx";
import { useAnswers, viewsOf } from "../../widgets/use-answers.ts";
import { Matrix } from "../matrix.tsx";

/** Shows two models' confusion matrices, and tests the cases that only one of them gets right. */
export function BothMatrices({ test }: { test: Mcnemar }): JSX.Element {
  const [{ query, rows, settings }, names] = [usePanel(), useQuery("short_names")];
  const task = useAnswers(rows, [{ mcnemar: test }]);
  const [found] = viewsOf("mcnemar", task.answers, query, settings);
  const matrixOf = (model: number): JSX.Element => {
    const point = query("point", settings, model);
    return (
      <div key={model}>
        <Matrix point={point} caption={`At ${point.threshold}: ${names[model]}`} />
      </div>
    );
  };
  return (
    <>
      <div class="side-by-side">{test.pair.map(matrixOf)}</div>
      <Pending task={task} action="Compare the cases">
        {found?.by_class.map((sentence) => (
          <p key={sentence} data-value="mcnemar-class">
            {sentence}
          </p>
        ))}
        <p data-value="mcnemar">{found?.overall}</p>
      </Pending>
    </>
  );
}
