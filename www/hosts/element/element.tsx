// This script defines <roc-explorer>. Each element has its own store and shadow root, and listens to nothing outside them.

// These two sheets must come first, because the panels' own sheets override them.
import "../../widgets/base.css";
import "../../pages/app.css";
import { render } from "preact";
import { version } from "../../../package.json";
import type { Choices, ChosenRole } from "../../core/core.ts";
import { loadFont } from "../../font/font.ts";
import { storedRun } from "../../io/writers/record.ts";
import { faultOfPanels } from "../../pages/explore/chosen-panels.tsx";
import { runOf } from "../../pages/export/use-run.ts";
import type { Host } from "../../session/host.ts";
import { type Open, type Plan, storedOf } from "../../session/plan.ts";
import { Store } from "../../session/store.ts";
import { currentName } from "../../state/stored.ts";
import { withThreshold } from "../../state/thresholds.ts";
import { browserFault } from "../browser-check.ts";
import { filesOf } from "./data.ts";
import type { Data, OperatingPoint, Report, RocExplorerElement } from "./types.d.ts";
import { View } from "./view.tsx";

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

const pointOf = ({ query, state }: Open): OperatingPoint | null =>
  JSON.parse(query("point_json", state.settings));

class RocExplorer
  extends HTMLElement
  implements Pick<RocExplorerElement, "data" | "scores" | "threshold" | "report">
{
  static observedAttributes = ["src", "label", "positive", "threshold", "panels"];

  /** The notebook's widget sets this before the data, in place of `label`, `positive` and `scores`. It is not public. */
  widgetChoices?: Choices;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #store = new Store(NO_ADDRESS);
  #data: Data | null = null;
  #scores: string[] | null = null;
  #threshold: number | null = null;
  #plan: Plan = { choices: {} };
  /** While the element is out of the page, it has no worker, and keeps only its files and its plan. */
  #kept?: File[];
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
    return this.#data;
  }

  set data(data: Data | null) {
    this.#data = data;
    this.#readAgain();
  }

  get scores(): string[] | null {
    return this.#scores;
  }

  set scores(names: string[] | null) {
    this.#scores = names;
    this.#readAgain();
  }

  get threshold(): number | null {
    const { open } = this.#store;
    if (!open) return this.#threshold;
    const threshold = pointOf(open)?.threshold ?? null;
    return typeof threshold === "string" ? Number(threshold.replace("inf", "Infinity")) : threshold;
  }

  set threshold(given: number | null) {
    const [threshold, { open }] = [given === null ? null : Number(given), this.#store];
    this.#threshold = threshold;
    this.#render();
    if (threshold === null || !Number.isFinite(threshold)) return;
    // Files that are still being read take it from their plan.
    this.#plan.threshold = threshold;
    if (open)
      this.#store.update((state) => ({
        settings: open.query("linked_thresholds", withThreshold(state.settings, threshold)),
      }));
  }

  async report(): Promise<Report> {
    for (let awaited: unknown; awaited !== this.#opening; await awaited) awaited = this.#opening;
    const { open, error } = this.#store;
    if (error) throw new Error(`${error.place && `${error.place}: `}${error.message} ${error.advice}`);
    if (!open) throw new Error("The element has no data, or is not in the page.");
    const run = await runOf(open, []);
    const record = { version, seed: run.settings.seed, settings: storedRun(run, open.state.sheets) };
    return { ...JSON.parse(run.report.json), record };
  }

  attributeChangedCallback(name: string, before: string | null, text: string | null): void {
    if (name === "threshold") this.threshold = text?.trim() ? Number(text) : null;
    else if (name === "panels") this.#render();
    else if (text !== before) {
      if (name === "src" && this.#isActive) this.#data = null;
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
      const { open, snapshot } = this.#store;
      if (open && snapshot.work.kind === "idle")
        [this.#kept, this.#plan] = [open.loaded.files, storedOf(open)];
      this.#isActive = false;
      render(null, this.#root);
      this.#store.close();
    });
  }

  get #source(): Data | null {
    return this.#data ?? (this.getAttribute("src") || null);
  }

  #choices(): Choices {
    const [label, only] = [this.getAttribute("label"), this.#scores ?? []];
    const roles = only.map((column): ChosenRole => ({ column, role: "score" }));
    if (label !== null) roles.push({ column: label, role: "label" });
    return { roles, only, positive: this.getAttribute("positive") };
  }

  #readAgain(): void {
    this.#kept = undefined;
    if (this.#isActive) this.#open();
  }

  /** It waits for a moment, so that the data is read once when several properties are set together. */
  #open(): void {
    const opening: Promise<unknown> = Promise.resolve().then((): unknown => {
      if (this.#opening !== opening || !this.#isActive) return;
      const source = this.#kept ?? this.#source;
      const threshold = Number.isFinite(this.#threshold) ? Number(this.#threshold) : undefined;
      if (!this.#kept) this.#plan = { choices: this.widgetChoices ?? this.#choices(), threshold };
      this.#render();
      if (!source || browserFault()) return this.#store.close();
      return this.#store.openFiles(filesOf(source), this.#plan);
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
    const notNumber = Number.isFinite(this.#threshold ?? 0)
      ? undefined
      : "The threshold must be a number, such as 0.25.";
    const fault = browserFault() ?? notNumber ?? faultOfPanels(panels);
    render(
      <View store={this.#store} panels={panels} hasData={this.#source !== null} fault={fault} />,
      this.#root,
    );
  }

  #announce(): void {
    const [{ open }, last] = [this.#store, this.#announced];
    this.#announced = open;
    if (open && (open.session !== last?.session || open.state.settings !== last.state.settings))
      this.dispatchEvent(new CustomEvent("change", { detail: pointOf(open), bubbles: true }));
  }
}

// A notebook runs this script once for each widget.
if (!customElements.get("roc-explorer")) customElements.define("roc-explorer", RocExplorer);
