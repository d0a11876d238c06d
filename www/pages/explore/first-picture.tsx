import type { JSX } from "preact";
import { ROC_NOTE, ROC_TITLE } from "../../panels/curves.tsx";
import { Outcome } from "../../panels/outcome.tsx";
import { INVITATION, THRESHOLD } from "../../panels/threshold.tsx";
import { VIEWS } from "../../panels/views.ts";
import { Card } from "../../widgets/card.tsx";
import { Lead } from "../../widgets/lead.tsx";
import { AboutOpening } from "./overview.tsx";
import "./first-picture.css";
import { OPENING_OUTCOME } from "../../../build/wasm/opening.js";

/** scripts/opening.js draws these. */
const URLS = import.meta.glob<string>("../../../build/wasm/*.svg", {
  query: "?url",
  import: "default",
  eager: true,
});
const [NARROW, DARK] = ["(max-width: 44em)", "(prefers-color-scheme: dark)"];

function Picture({ chart, ...rest }: { chart: string; class: string }): JSX.Element {
  const url = (kind: string): string | undefined => URLS[`../../../build/wasm/${chart}-${kind}.svg`];
  return (
    <picture {...rest}>
      <source srcset={url("narrow-dark")} media={`${NARROW} and ${DARK}`} />
      <source srcset={url("narrow-light")} media={NARROW} />
      <source srcset={url("wide-dark")} media={DARK} />
      <img src={url("wide-light")} alt="" />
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
          <div class="options deciding">
            <p class="awaited-rule">The controls are loading.</p>
            <span class="summary awaited">Choose a threshold</span>
            <span class="link plays awaited">Play</span>
          </div>
        </Lead>
        <div class="panels">
          <Card {...INVITATION} class="scores invites">
            <Picture class="score-chart" chart="scores" />
          </Card>
          <div class="slider" />
          <Card title="Confusion matrix" class="counts short">
            <div class="matrix">
              <small class="awaited">…</small>
            </div>
          </Card>
          <Card title={ROC_TITLE} note={ROC_NOTE} class="curves">
            <Picture class="curve-chart" chart="roc" />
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
