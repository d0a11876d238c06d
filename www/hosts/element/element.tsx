// This script defines <roc-explorer>. Each element has its own store and shadow root, and listens to nothing outside them.

// These two sheets must come first, because the panels' own sheets override them.
import "../../widgets/base.css";
import "../../pages/app.css";
import { render } from "preact";
import { version } from "../../../package.json";
import { type Choices, type ChosenRole, isSame } from "../../core/core.ts";
import { loadFont } from "../../font/font.ts";
import { storedRun } from "../../io/writers/record.ts";
import { faultOfPanels } from "../../pages/explore/chosen-panels.tsx";
import { runOf } from "../../pages/export/use-run.ts";
import type { Host } from "../../session/host.ts";
import { type Open, type Plan, storedOf } from "../../session/plan.ts";
import { Store } from "../../session/store.ts";
import { currentName } from "../../state/stored.ts";
import { browserFault } from "../browser-check.ts";
import { filesOf, type Source, sourceOf } from "./data.ts";
import { DataProperty } from "./data-property.ts";
import { pointOf, ThresholdProperty } from "./threshold-property.ts";
import type { Data, Report, RocExplorerElement } from "./types.d.ts";
import { View } from "./view.tsx";
import { WidgetLink } from "./widget-link.ts";

/** scripts/element.js puts the style sheet here. */
declare const ELEMENT_STYLE: string;

/** The element shows no link, and holds all its code, so it has no use for an address. */
const NO_ADDRESS: Host = {
  isEmbedded: true,
  go() {},
  replaceSoon() {},
  currentLink: () => new URL(location.href),
  reload: async () => location.reload(),
};

let sheet: CSSStyleSheet | undefined;

class RocExplorer
  extends HTMLElement
  implements Pick<RocExplorerElement, "data" | "scores" | "threshold" | "report">
{
  static observedAttributes = ["src", "label", "positive", "threshold", "panels"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #store = new Store(NO_ADDRESS);
  readonly #data = new DataProperty(() => this.#readAgain());
  readonly #threshold = new ThresholdProperty(this.#store, this.#data, () => this.#isReading);
  /** A notebook's widget uses this in place of the other properties. It is not public. */
  readonly widgetLink = new WidgetLink(this.#store, () => this.#readAgain());
  #scores: string[] = [];
  /** While the element is out of the page, it has no worker, and keeps only its files and its plan. */
  #kept?: { files: File[]; plan: Plan };
  /** The last inputs have not opened yet, so an analysis that is still open belongs to earlier ones. */
  #isReading = false;
  #opening?: Promise<unknown>;
  #isActive = false;
  #announced?: Open;

  constructor() {
    super();
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(ELEMENT_STYLE);
    }
    this.#root.adoptedStyleSheets = [sheet];
    this.#store.listeners.add(() => queueMicrotask(() => this.#announce()));
  }

  get data(): Data | null {
    return this.#data.given;
  }

  set data(data: Data | null | undefined) {
    this.#data.set(data ?? null);
  }

  get scores(): string[] | null {
    return this.#scores.length > 0 ? [...this.#scores] : null;
  }

  set scores(given: readonly string[] | string | null | undefined) {
    const names = [given || []].flat();
    if (isSame(names, this.#scores)) return;
    this.#scores = names;
    this.#readAgain();
  }

  get threshold(): number | null {
    return this.#threshold.value;
  }

  set threshold(given: number | string | null | undefined) {
    const { fault } = this.#threshold;
    this.#threshold.set(given);
    if (fault !== this.#threshold.fault) this.#render();
  }

  async report(): Promise<Report> {
    await this.#data.compared();
    for (let awaited: unknown; awaited !== this.#opening; await awaited) awaited = this.#opening;
    const { open, error } = this.#store;
    if (error) throw new Error(`${error.place && `${error.place}: `}${error.message} ${error.advice}`);
    if (!open) throw new Error("The element has no data, or is not in the page.");
    const run = await runOf(open, []);
    const record = { version, seed: run.settings.seed, settings: storedRun(run, open.state.sheets) };
    return { ...JSON.parse(run.report.json), record };
  }

  /** Vue clears a property that holds a number by setting it to 0, and then removing its attribute. */
  override removeAttribute(name: string): void {
    if (name === "threshold" && this.#threshold.undoZero()) this.threshold = null;
    super.removeAttribute(name);
  }

  attributeChangedCallback(name: string, before: string | null, text: string | null): void {
    if (name === "threshold") this.threshold = text;
    else if (text === before) return;
    else if (name === "panels") this.#render();
    else {
      if (name === "src" && this.#isActive) this.#data.set(null);
      this.#readAgain();
    }
  }

  connectedCallback(): void {
    // A property that was set before this script ran would hide the accessor of the same name.
    for (const name of ["data", "scores", "threshold"].filter((key) => Object.hasOwn(this, key))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#isActive) return;
    this.#isActive = true;
    loadFont();
    this.#open();
  }

  disconnectedCallback(): void {
    // An element that is only moved is back in the page by then.
    queueMicrotask(() => {
      if (this.isConnected || !this.#isActive) return;
      const { open } = this.#store;
      if (open && !this.#isReading) {
        this.#kept = { files: open.loaded.files, plan: storedOf(open) };
        this.#threshold.keep();
      }
      this.#isActive = false;
      render(null, this.#root);
      this.#store.close();
    });
  }

  get #source(): Source | null {
    return this.#data.source ?? sourceOf(this.getAttribute("src"));
  }

  #choices(): Choices {
    const [label, only] = [this.getAttribute("label"), this.#scores];
    const roles = only.map((column): ChosenRole => ({ column, role: "score" }));
    if (label !== null) roles.push({ column: label, role: "label" });
    return { roles, only, positive: this.getAttribute("positive") };
  }

  #readAgain(): void {
    this.#kept = undefined;
    this.#threshold.startAgain();
    if (this.#isActive) this.#open();
  }

  /** It waits for a moment, so that the data is read once when several properties are set together. */
  #open(): void {
    this.#isReading = true;
    this.#store.cancel();
    const opening: Promise<unknown> = this.#data.compared().then((): unknown => {
      if (this.#opening !== opening || !this.#isActive) return;
      const source = this.#kept ?? this.#source;
      const plan = this.#kept?.plan ?? this.widgetLink.plan ?? { choices: this.#choices() };
      this.#render();
      if (!source || browserFault()) return this.#store.close();
      return this.#store.openFiles(filesOf(source), plan);
    });
    this.#opening = opening;
  }

  #render(): void {
    if (!this.#isActive) return;
    const names =
      this.getAttribute("panels")
        ?.toLowerCase()
        .match(/[^\s,]+/g) ?? [];

    const panels = [...new Set(names.map(currentName))];
    const fault = browserFault() ?? this.#threshold.fault ?? faultOfPanels(panels);
    render(
      <View store={this.#store} panels={panels} hasData={this.#source !== null} fault={fault} />,
      this.#root,
    );
  }

  #announce(): void {
    const last = this.#announced;
    if (this.#store.open && this.#store.open.loaded !== last?.loaded) {
      this.#isReading = false;
      this.#threshold.applyWaiting();
    }
    const { open } = this.#store;
    this.#announced = open;
    if (open && !this.#isReading) this.widgetLink.notice(open);
    if (open && (open.session !== last?.session || !isSame(open.state.settings, last.state.settings)))
      this.dispatchEvent(new CustomEvent("change", { detail: pointOf(open), bubbles: true }));
  }
}

customElements.define("roc-explorer", RocExplorer);
