// This module connects <roc-explorer> to the widget's model. The wheel has the element's script before it.

/** @typedef {{ get(name: string): any, set(name: string, value: unknown): void, save_changes(): void,
 *   on(event: string, listener: () => void): void, off(event: string, listener: () => void): void }} Model */

/** @param {{ model: Model, el: HTMLElement }} view @returns {() => void} */
function render({ model, el }) {
  const explorer = document.createElement("roc-explorer");
  if (model.get("_panels") !== null) explorer.setAttribute("panels", model.get("_panels"));
  // Without this, JupyterLab would take the keys that are meant for the slider and the fields.
  explorer.dataset.lmSuppressShortcuts = "true";
  /** @type {[name: string, content: BlobPart][]} */
  const files = model.get("_files");
  explorer.data = files.map(([name, content]) => new File([content], name));

  /** @param {unknown} state */
  const send = (state) => {
    model.set("_state", state);
    model.save_changes();
  };
  const follow = () => Reflect.get(explorer, "widgetLink").follow(model.get("_state"), send);
  follow();
  model.on("change:_state", follow);
  el.append(explorer);
  return () => {
    model.off("change:_state", follow);
    explorer.remove();
  };
}

export default { render };
