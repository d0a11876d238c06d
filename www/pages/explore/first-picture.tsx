import type { JSX } from "preact";
import rocDark from "../../../build/wasm/roc-dark.svg?url";
import rocLight from "../../../build/wasm/roc-light.svg?url";
import scoresDark from "../../../build/wasm/scores-dark.svg?url";
import scoresLight from "../../../build/wasm/scores-light.svg?url";
import { EXAMPLES, OPENING } from "../../samples/examples.ts";
import "./first-picture.css";

const PICTURES = [
  ["Scores", scoresLight, scoresDark],
  ["Receiver operating characteristic (ROC)", rocLight, rocDark],
] as const;

/** These pictures of the first example stand in for it until the wasm has arrived. */
export function FirstPicture(): JSX.Element {
  return (
    <div class="first-picture" aria-busy="true">
      <p>
        {EXAMPLES[OPENING].about} <span class="quiet">The controls are loading.</span>
      </p>
      {PICTURES.map(([title, light, dark]) => (
        <section key={title} class="card">
          <h2>{title}</h2>
          <picture>
            <source srcset={dark} media="(prefers-color-scheme: dark)" />
            <img src={light} alt="" />
          </picture>
        </section>
      ))}
    </div>
  );
}
