import { viewOf } from "../panels/views.ts";
import type { Open } from "../session/plan.ts";
import type { Store } from "../session/store.ts";
import { whenComplete } from "../session/viewer.ts";
import { withSelected } from "../state/state.ts";
import type { Choose, PanelInput } from "../widgets/panel-context.tsx";

type Controls = Pick<PanelInput, "change" | "arrange" | "setPositive" | "endedWork" | "whenComplete"> & {
  choose: Choose;
};

/** Returns what a panel needs in order to change the open analysis. */
export function controlsOf(store: Store, { loaded }: Open): Controls {
  const choose: Choose = (change) => whenComplete(store, () => store.choose(change, loaded));
  const change: Controls["change"] = (next) => store.update(({ settings }) => ({ settings: next(settings) }));
  return {
    choose,
    change,
    endedWork: store.endedWork,
    whenComplete: (act) => whenComplete(store, act),
    arrange(part) {
      const arrange = (): void =>
        store.update(({ layout, settings }) => ({
          layout: { ...layout, ...part },
          settings: viewOf(part).onOpen?.(settings) ?? settings,
        }));
      // The viewer can show these two by itself.
      if ("curve" in part || "intervals" in part) arrange();
      else whenComplete(store, arrange);
    },
    setPositive(positive, model) {
      if (model !== undefined) change((settings) => withSelected(settings, model));
      choose({ positive });
    },
  };
}
