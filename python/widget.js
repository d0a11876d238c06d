// This module connects <roc-explorer> to the notebook's kernel. The wheel has the element's script before it.

/** A report is made only after a pause, since it takes far longer than a move of the slider. */
const SETTLE_MS = 150;

/** @typedef {{ get(name: string): any, set(name: string, value: unknown): void, save_changes(): void,
 *   on(event: string, listener: () => void): void, off(event: string, listener: () => void): void }} Model */

/** @param {{ model: Model, el: HTMLElement }} view @returns {() => void} */
function render({ model, el }) {
  const explorer = document.createElement("roc-explorer");
  const { choices, panels } = model.get("_options");
  if (panels !== null) explorer.setAttribute("panels", panels);
  // Without this, JupyterLab would take the keys that are meant for the slider and the fields.
  explorer.dataset.lmSuppressShortcuts = "true";
  Object.assign(explorer, { widgetChoices: choices });
  explorer.threshold = model.get("threshold");
  explorer.data = new File([model.get("_data")], "data");

  /** JSON has no infinity. @returns {number | null} */
  const shown = () => (Number.isFinite(explorer.threshold) ? explorer.threshold : null);
  /** @param {object | null} report @param {unknown} settings */
  const send = (report, settings = model.get("_answer").settings) => {
    model.set("threshold", shown());
    model.set("_answer", { threshold: shown(), report, settings });
    model.save_changes();
  };
  let changes = 0;
  const onChange = async () => {
    const change = ++changes;
    send(null);
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    // The element shows its own errors.
    const report = change === changes && (await explorer.report().catch(() => undefined));
    if (report && change === changes) send(report, /** @type {any} */ (report.record).settings);
  };
  const onThreshold = () => {
    const wanted = model.get("threshold");
    if (wanted !== shown()) explorer.threshold = wanted ?? shown();
  };
  explorer.addEventListener("change", onChange);
  model.on("change:threshold", onThreshold);
  el.append(explorer);
  return () => {
    changes++;
    model.off("change:threshold", onThreshold);
    explorer.remove();
  };
}

export default { render };
