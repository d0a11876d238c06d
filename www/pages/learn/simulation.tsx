// The sandbox and the decision boundaries show simulated data, with no lesson around them.
import type { JSX, RenderableProps } from "preact";
import type { Metric } from "../../core/core.ts";
import { useLoaded } from "../../widgets/use-async.ts";
import { useKeys } from "./keys.ts";
import type { Setup } from "./lesson.ts";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { PageNav, setPresenting } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { useStage } from "./use-stage.ts";

type Props = RenderableProps<PageProps & { data: "sandbox" | "points"; setup: Setup; metrics?: Metric[] }>;

function Staging(props: Props & { first: Stage; start: Stage }): JSX.Element {
  const staged = useStage(props, { metrics: props.metrics });
  useKeys({
    leave: () => setPresenting(props.store.host, false),
    arrow: (scores) => staged.context.move({ scores }),
  });
  return <StageProvider staged={staged}>{props.children}</StageProvider>;
}

export function Simulation(props: Props): JSX.Element | undefined {
  const { value: stages } = useLoaded(async () => {
    const start = await stage(props.data, props.setup);
    return { start, first: await restoredStage(props.data, start, props) };
  });
  return stages && <Staging {...props} {...stages} />;
}

export function SandboxPage(page: PageProps): JSX.Element {
  return (
    <article class="flow lesson sandbox">
      <PageNav {...page} label="Sandbox">
        Prevalence changes the precision-recall (PR) curve. The receiver operating characteristic (ROC) curve
        changes only by sampling variation. An ideal sample has no such variation.
      </PageNav>
      <Simulation
        {...page}
        data="sandbox"
        setup={{ thresholds: ["1", "1"] }}
        metrics={["tpr", "fpr", "precision"]}
      >
        <LessonPanels names={["rule", "sandbox", "scores", "counts", "roc", "pr"]} />
      </Simulation>
    </article>
  );
}
