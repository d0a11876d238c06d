import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Settings } from "../../core/core.ts";
import { manual } from "../../state/thresholds.ts";
import { LinkButton } from "../../widgets/controls.tsx";
import { Lead } from "../../widgets/lead.tsx";
import { Panels, usePanel, usePanelContext } from "../../widgets/panel-context.tsx";
import { scrollToPart } from "../../widgets/scroll.ts";
import { Counts } from "../counts.tsx";
import { CurrentOutcome } from "../outcome.tsx";
import { Rule } from "../rule.tsx";
import { Scene } from "./scene.tsx";
import { usePlayer } from "./use-player.ts";

/** The sweep runs on the open file. It has thresholds of its own, so that it leaves the user's alone. */
export function Playing({ onClose }: { onClose(): void }): JSX.Element {
  const panel = usePanel();
  const [time, setTime] = useState(0);
  const [{ models, selected }, change] = useState<Settings>({
    ...panel.settings,
    models: panel.settings.models.map((model) => manual(model, "none")),
    link: null,
  });
  const settings = useMemo(
    () => ({ ...panel.settings, models, selected, link: null }),
    [panel.baseKey, models, selected],
  );
  const context = usePanelContext({
    ...panel,
    settings,
    change,
    layers: { ...panel.layers, intervals: false },
  });
  const player = usePlayer("sweep", context, { time, setTime });
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scrollToPart(box.current?.firstElementChild);
    player?.play();
  }, []);
  return (
    <Panels.Provider value={context}>
      <Lead answer={<CurrentOutcome />}>
        <div class="options deciding spread">
          <Rule isShort isFixed />
          <LinkButton onClick={onClose}>Back to your threshold, {panel.point.threshold}</LinkButton>
        </div>
      </Lead>
      <div ref={box} class="playing">
        {player && <Scene player={player} hasSlider />}
        <Counts isShort />
      </div>
    </Panels.Provider>
  );
}
