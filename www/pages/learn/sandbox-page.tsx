import type { JSX } from "preact";
import { useLoaded } from "../../widgets/use-async.ts";
import { LessonPanels, StageProvider } from "./panels.tsx";
import { PageNav, usePageKeys } from "./present-link.tsx";
import { type Stage, stage } from "./stage.ts";
import { type PageProps, restoredStage } from "./stage-link.ts";
import { useStage } from "./use-stage.ts";

function SandboxStage(props: PageProps & { first: Stage; start: Stage }): JSX.Element {
  const staged = useStage({ ...props, data: "sandbox" }, { metrics: ["tpr", "fpr", "precision"] });
  usePageKeys(props.store.host, staged.context);
  return (
    <StageProvider staged={staged}>
      <LessonPanels names={["rule", "sandbox", "scores", "counts", "roc", "pr"]} />
    </StageProvider>
  );
}

export function SandboxPage(page: PageProps): JSX.Element {
  const { value: stages } = useLoaded(async () => {
    const start = await stage("sandbox", { thresholds: ["1", "1"] });
    return { start, first: await restoredStage("sandbox", start, page) };
  });
  return (
    <article class="flow lesson sandbox">
      <PageNav {...page} label="Sandbox">
        Prevalence changes the precision-recall (PR) curve. The receiver operating characteristic (ROC) curve
        changes only by sampling variation. An ideal sample has no such variation.
      </PageNav>
      {stages && <SandboxStage {...stages} {...page} />}
    </article>
  );
}
