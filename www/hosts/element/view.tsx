import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ChosenPanels } from "../../pages/explore/chosen-panels.tsx";
import { Explore } from "../../pages/explore/explore.tsx";
import { Guard } from "../../pages/guard.tsx";
import { ErrorNotice } from "../../pages/notices.tsx";
import { useSnapshot } from "../../pages/use-snapshot.ts";
import { openOwn } from "../../session/inputs.ts";
import type { Store } from "../../session/store.ts";
import { FileButton } from "../../widgets/controls.tsx";
import { Toast } from "../../widgets/progress.tsx";
import { isDark } from "./scheme.ts";
import "./element.css";

interface Props {
  store: Store;
  panels: string[];
  hasData: boolean;
  /** This says what is wrong with the element's attributes, or with the browser. */
  fault?: string;
}

export function View({ store, panels, hasData, fault }: Props): JSX.Element {
  const [{ work }, { open, refusal }] = [useSnapshot(store), store];
  const [probe, [dark, setDark]] = [useRef<HTMLSpanElement>(null), useState(false)];
  const followScheme = (): void => setDark(isDark(probe.current as Element));
  useLayoutEffect(followScheme, []);
  const content = useMemo(() => {
    if (!open) return null;
    const isChosen = panels.length > 0 && open.summary.has_positive;
    return isChosen ? (
      <ChosenPanels store={store} open={open} names={panels} />
    ) : (
      <Explore store={store} open={open} />
    );
  }, [open, refusal, store.endedWork, panels]);
  return (
    <>
      <span ref={probe} class="probe" onTransitionEnd={followScheme} />
      <div class="frame">
        <div class={dark ? "root embedded dark" : "root embedded"}>
          <div class={work.kind === "changing" ? "main flow outdated" : "main flow"}>
            {fault && (
              <p class="notice trouble" role="alert">
                {fault}
              </p>
            )}
            {work.kind !== "idle" && <Toast {...work} onCancel={() => store.stop()} />}
            <ErrorNotice store={store} />
            {!hasData && !open && (
              <p class="options">
                <FileButton label="Open files" class="primary" onFiles={(files) => openOwn(store, files)} />
                Data stays in your browser.
              </p>
            )}
            {open && !fault && <Guard onFault={(error) => store.recover(error)}>{content}</Guard>}
          </div>
        </div>
      </div>
    </>
  );
}
