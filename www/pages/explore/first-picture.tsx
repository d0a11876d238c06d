import type { JSX } from "preact";
import rocDark from "../../../build/wasm/roc-dark.svg?url";
import rocLight from "../../../build/wasm/roc-light.svg?url";
import scoresDark from "../../../build/wasm/scores-dark.svg?url";
import scoresLight from "../../../build/wasm/scores-light.svg?url";
import { ROC_TITLE } from "../../panels/curves.tsx";
import { INVITATION, Outcome, THRESHOLD } from "../../panels/threshold.tsx";
import { VIEWS } from "../../panels/views.ts";
import { Card } from "../../widgets/card.tsx";
import { Lead } from "../../widgets/lead.tsx";
import { AboutOpening } from "./overview.tsx";
import "./first-picture.css";
import { OPENING_OUTCOME } from "../../../build/wasm/opening.js";

function Picture({ light, dark, ...rest }: { light: string; dark: string; class: string }): JSX.Element {
  return (
    <picture {...rest}>
      <source srcset={dark} media="(prefers-color-scheme: dark)" />
      <img src={light} alt="" />
    </picture>
  );
}

/** This stands in for the first example until the wasm has arrived. It has the same layout, so that nothing shifts. */
export function FirstPicture(): JSX.Element {
  return (
    <>
      <div class="options overview">
        <div class="tabs" aria-hidden="true">
          {[...VIEWS.values()].map((view) => (
            <span key={view.title} class={view === THRESHOLD ? "selected" : ""}>
              {view.title}
            </span>
          ))}
        </div>
        <div class="origin">
          <AboutOpening />
          <div class="options">
            <span class="link awaited">Options</span>
          </div>
        </div>
      </div>
      <div class="view flow first-picture">
        <Lead answer={<Outcome {...OPENING_OUTCOME} />}>
          <p class="awaited-rule">The controls are loading.</p>
        </Lead>
        <div class="panels">
          <Card {...INVITATION} class="scores invites">
            <Picture class="score-chart" light={scoresLight} dark={scoresDark} />
          </Card>
          <div class="slider" />
          <Card title="Confusion matrix" class="counts">
            <div class="matrix" />
          </Card>
          <Card title={ROC_TITLE} class="curves">
            <Picture class="curve-chart" light={rocLight} dark={rocDark} />
            <footer />
          </Card>
        </div>
        <div class="footer">
          <span class="summary awaited">All thresholds</span>
        </div>
      </div>
    </>
  );
}
