import type { JSX, RenderableProps } from "preact";
import { STARTING_LAYOUT } from "../../state/state.ts";
import { type PanelInput, Panels, usePanelContext } from "../../widgets/panel-context.tsx";

const stay = (): void => {};
const FIXED = {
  layout: STARTING_LAYOUT,
  layers: { teaches: true },
  answers: [],
  change: stay,
  arrange: stay,
  setPositive: stay,
};

type Props = RenderableProps<{ shown: Pick<PanelInput, "summary" | "session" | "query" | "settings"> }>;

/** The panels inside show one state, which the user cannot change. */
export function FixedPanels({ shown, children }: Props): JSX.Element {
  return <Panels.Provider value={usePanelContext({ ...shown, ...FIXED })}>{children}</Panels.Provider>;
}
