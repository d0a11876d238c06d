import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Classes, OneVersusRest } from "../../panels/classes.tsx";
import { AllLabels, Labels } from "../../panels/labels.tsx";
import { Models } from "../../panels/models.tsx";
import { THRESHOLD } from "../../panels/threshold.tsx";
import { ThresholdBar } from "../../panels/threshold-bar.tsx";
import { ClassDetails, ClassVerdict } from "../../panels/verdict/classes.tsx";
import { viewOf } from "../../panels/views.ts";
import type { Open } from "../../session/plan.ts";
import type { Store } from "../../session/store.ts";
import { type PanelInput, Panels, Unmoved, usePanelContext } from "../../widgets/panel-context.tsx";
import { controlsOf } from "../controls.ts";
import { Overview } from "./overview.tsx";
import { Tabs } from "./tabs.tsx";
import { useResults } from "./use-results.ts";
import "./explore.css";

type Props = { store: Store; open: Open } & Pick<PanelInput, "onExport">;

export function Explore({ store, open, onExport }: Props): JSX.Element {
  const [controls, view] = [controlsOf(store, open), viewOf(open.state.layout)];
  const context = usePanelContext({ ...open, ...open.state, ...controls, ...useResults(open), onExport });
  const { Content, More, title, has = [] } = view;
  const hasLeftFirst = useRef(false);
  hasLeftFirst.current ||= view !== THRESHOLD;
  const hasViews = open.summary.has_positive;
  return (
    <Panels.Provider value={context}>
      <Overview store={store} open={open} choose={controls.choose}>
        {hasViews && (
          <Unmoved>
            <Tabs shown={view} isUsed={hasLeftFirst.current} onPick={(tab) => controls.arrange({ tab })} />
          </Unmoved>
        )}
      </Overview>
      {hasViews ? (
        <>
          <OneVersusRest />
          <AllLabels />
          <div id="view" class="view flow" role="tabpanel" aria-label={`${title} view`}>
            <Content />
            {!has.includes("rule") && <ThresholdBar has={has} />}
            <div class="footer">
              <div class="more">{More && <More />}</div>
              <Unmoved>
                <Models spellsOut={context.layers.teaches} />
              </Unmoved>
            </div>
          </div>
        </>
      ) : (
        <>
          <ClassVerdict />
          <Classes />
          <ClassDetails />
          <Labels />
        </>
      )}
    </Panels.Provider>
  );
}
