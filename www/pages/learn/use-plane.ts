import { useEffect, useRef, useState } from "preact/hooks";
import { explained } from "../../core/core.ts";
import type { PlaneSetup } from "./plane.ts";
import { type Stage, withPlane } from "./stage.ts";

export interface PlaneControl {
  /** The controls show this setup. The panels show the last one that was trained, and name its learners. */
  wanted?: PlaneSetup;
  isTraining: boolean;
  refusal?: string;
  change(change: Partial<PlaneSetup>): void;
}

/** Trains one setup at a time. A drag asks for many, and only the latest of those that wait is trained. */
export function usePlane(now: Stage, setNow: (next: (now: Stage) => Stage) => void): PlaneControl {
  const [wanted, setWanted] = useState<PlaneSetup>();
  const [running, setRunning] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  // A lesson may put another stage in place while a setup is trained.
  const latest = useRef(now);
  latest.current = now;
  useEffect(() => {
    if (!wanted || running) return;
    setRunning(true);
    setRefusal(undefined);
    withPlane(wanted)
      .then((put) => latest.current.plane === now.plane && setNow(put))
      .catch((thrown) => setRefusal(explained(thrown).message))
      .finally(() => {
        setWanted((next) => (next === wanted ? undefined : next));
        setRunning(false);
      });
  }, [wanted, running]);
  return {
    wanted: wanted ?? now.plane,
    isTraining: wanted !== undefined,
    refusal,
    change: (change) =>
      setWanted((setup) => ({ ...(setup ?? latest.current.plane), ...change }) as PlaneSetup),
  };
}
