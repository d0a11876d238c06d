// For random sequences of actions, each changes only what it names, and a link gives back the same state.
// The store is the real one. Its workers run their real script, in this thread.
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { isSame } from "../../www/core/core.ts";
import { controlsOf } from "../../www/pages/controls.ts";
import { openOwn, pickSheet } from "../../www/session/inputs.ts";
import { explorerRoute, storedOf } from "../../www/session/plan.ts";
import { withAwaited } from "../../www/session/snapshot.ts";
import { Store } from "../../www/session/store.ts";
import { linkTo, routeOf } from "../../www/state/route.ts";
import {
  withDirection,
  withModel,
  withOwn,
  withParams,
  withRole,
  withSelected,
  withVisible,
} from "../../www/state/state.ts";
import { isStored, unpacked } from "../../www/state/stored.ts";
import { withGoal, withPrespecified, withReplacedRestored } from "../../www/state/thresholds.ts";
import { randomOf } from "./random.js";

const served = vi.hoisted(() => []);
vi.mock("../../www/worker/serve.ts", async (real) => ({
  ...(await real()),
  serveMethods: (methods) => served.push(methods),
}));
vi.mock("../../www/session/workers.ts", async () => {
  const [{ instantiate }, { module }] = [await import("../../www/core/core.ts"), await import("./core.js")];
  const idle = [];
  let started = 0;
  const start = async () => {
    await import(/* @vite-ignore */ `../../www/worker/main.ts?copy=${started++}`);
    served.at(-1).start(module);
    return served.pop();
  };
  const startWorker = () => {
    const methods = idle.pop() ?? start();
    const call = async (name, argument, post = () => {}) => (await methods)[name](argument, post);
    return {
      call,
      hasEnded: false,
      end() {
        if (!this.hasEnded) idle.push(methods);
        this.hasEnded = true;
      },
    };
  };
  const newInstance = () => instantiate(module);
  return {
    helperCount: () => 0,
    startWorker,
    takeWorker: startWorker,
    newInstance,
    takeInstance: newInstance,
  };
});
vi.stubGlobal("origin", "https://site");
vi.stubGlobal("document", { baseURI: "https://site/", URL: "https://site/", currentScript: null });

const fixture = (name) =>
  new File([readFileSync(new URL(`../fixtures/page/${name}`, import.meta.url))], name);

/** A model of many classes changes its name with the class, but keeps its key. */
const idOf = ({ key }) => key.split(":")[1].replaceAll(/\W/g, "");

/** This is what the user sees of the state, as paths and their values. */
function seen({ open: { state, summary, query, loaded } }) {
  const { models, selected, ...rest } = state.settings;
  const pair = rest.analyses.comparison.pair?.map((at) => idOf(summary.models[at])).join() ?? null;
  const own = models.map(({ name, style, origin }, at) => {
    // A threshold that follows a rule moves with the rows and the settings.
    const number = ["manual", "prespecified"].includes(origin)
      ? query("point", state.settings, at).threshold
      : "rule";
    return [
      idOf(summary.models[at]),
      {
        name: name === summary.models[at].name ? null : name,
        isShown: style !== null,
        threshold: `${origin} ${number}`,
      },
    ];
  });
  const all = {
    ...rest,
    analyses: { ...rest.analyses, comparison: { pair } },
    models: Object.fromEntries(own),
    selected: idOf(summary.models[selected]),
    choices: {
      ...state.choices,
      independent: state.choices.independent ?? false,
      all_splits: state.choices.all_splits ?? false,
    },
    layout: state.layout,
    sheets: loaded.workbooks.map(({ sheet }) => sheet).join(),
  };
  const paths = (value, path) =>
    value?.constructor === Object
      ? Object.entries(value).flatMap(([name, part]) => paths(part, `${path}${name}.`))
      : [[path, value]];
  return Object.fromEntries(paths(all, "").filter(([, value]) => value !== null && value?.length !== 0));
}

function expectOnly(before, after, named, action) {
  const changed = Object.keys({ ...before, ...after }).filter((path) => !isSame(before[path], after[path]));
  expect(
    changed.filter((path) => !new RegExp(`^(${named})\\.`).test(path)),
    action,
  ).toEqual([]);
}

/** Each action has the paths that it names, what it does, and for some the way back. */
function actionsOf(store, { uniform, below, pick }) {
  const { open } = store;
  const {
    summary,
    query,
    loaded,
    state: { settings, choices },
  } = open;
  const controls = controlsOf(store, open);
  const change = (next) => () => controls.change((old) => query("linked_thresholds", next(old)));
  const choose = (next) => () => store.choose(next, store.open.loaded);
  const at = below(settings.models.length);
  const { key, direction_key, lower } = summary.models[at];
  const [name, own] = [idOf({ key }), `models.${idOf(summary.models[settings.selected])}`];
  const [thresholds, [book]] = ["models.[^.]+.threshold", loaded.workbooks];
  const move = (how) => change((old) => withModel(old, old.selected, query("moved", old, how) ?? {}));
  const toSheet = (sheet) => () => pickSheet(store, store.open.loaded, book.file, sheet);
  const restore = choose(() => choices);
  return Object.entries({
    type: [`${own}.threshold`, move({ typed: uniform().toFixed(2) })],
    drag: [`${own}.threshold`, move({ position: uniform() })],
    pin: [
      `${own}.threshold`,
      change((old) => withPrespecified(old, old.selected, pick([true, true, false]))),
    ],
    goal: [`goal|${thresholds}`, change((old) => withGoal(old, { aim: pick(["f1", "min-tpr", "cost"]) }))],
    back: [thresholds, change(withReplacedRestored)],
    select: [`selected|models.${name}.isShown`, change((old) => withSelected(old, at))],
    hide: [`selected|models.${name}.isShown`, change((old) => withVisible(old, at, false))],
    rename: [`models.${name}.name`, change((old) => withModel(old, at, { name: `${name} ${below(9)}` }))],
    prevalence: ["params.prevalence", change((old) => withParams(old, { prevalence: pick([null, 0.1]) }))],
    level: ["level", change((old) => ({ ...old, level: pick([0.9, 0.99]) }))],
    zones: ["analyses.zones", change((old) => withOwn(old, "zones", { goals: [0.8, pick([0.7, 0.9])] }))],
    pair: settings.models.length > 2 && [
      "analyses.comparison",
      change((old) => withOwn(old, "comparison", { pair: [pick([0, 1]), 2] })),
    ],
    tab: ["layout.tab", () => controls.arrange({ tab: pick(["compare", "rows", "threshold"]) })],
    calibration: [
      "layout.tab|analyses.calibration.is_reported",
      () => controls.arrange({ tab: "calibration" }),
    ],
    positive: [`choices.positive|${thresholds}`, choose({ positive: pick(summary.classes) }), restore],
    direction: [
      "choices.(lower|higher)",
      choose((old) => withDirection(old, direction_key, !lower)),
      restore,
    ],
    filter: loaded.files[0].name === "clinic.csv" && [
      "choices.filters",
      choose({ filters: pick([[], [{ column: "site", operator: "is_not", value: "west" }]]) }),
      restore,
    ],
    refused: ["", choose((old) => withRole(old, "no such column", "score"))],
    remove: settings.models.length > 2 && [
      `choices.removed|selected|models.${name}|analyses.comparison|models.[^.]+.isShown`,
      choose({ removed: [key] }),
      restore,
      true,
    ],
    sheet: book && [
      `sheets|choices|layout.isConfirmed|${thresholds}`,
      toSheet(pick(book.sheets)),
      toSheet(book.sheet),
    ],
  }).filter(([, action]) => action);
}

/** A reload follows the address, and then gets the same files. */
async function reloaded({ open }) {
  const [store, stored] = [new Store({}), unpacked(routeOf(linkTo(explorerRoute(storedOf(open)))).state)];
  expect(isStored(stored)).toBe(true);
  store.apply(withAwaited, { stored, given: [] });
  await openOwn(store, open.loaded.files);
  expect(store.error).toBeUndefined();
  return store;
}

const STARTS = [
  [
    "clinic.csv",
    {
      roles: ["risk", "marker", "age"].map((column) => ({ column, role: "score" })),
      all_splits: true,
      higher: ["age"],
    },
  ],
  ["classes.csv", { positive: "cat" }],
  ["sheets.xlsx", {}],
];

test.each(Array.from({ length: 30 }, (_, at) => at + 1))(
  "actions change only what they name, with seed %i",
  { timeout: 60_000 },
  async (seed) => {
    const [random, [file, choices]] = [randomOf(seed), STARTS[seed % STARTS.length]];
    let store = new Store({});
    await store.openFiles([fixture(file)], { choices, sheets: { "sheets.xlsx": "2024" } });
    expect(store.error).toBeUndefined();
    for (let step = 0; step < 30; step++) {
      const [before, [action, [named, act, undo, mustUndo]]] = [
        seen(store),
        random.pick(actionsOf(store, random)),
      ];
      await act();
      expect(store.error === undefined, action).toBe(action !== "refused");
      store.cancel();
      expectOnly(before, seen(store), named, action);
      if (random.chance(0.25)) {
        const [old, now] = [store, await reloaded(store)];
        expect([seen(now), now.open.state.settings], `a reload after ${action}`).toEqual([
          seen(old),
          old.open.state.settings,
        ]);
        old.close();
        store = now;
      } else if (undo && (mustUndo || random.chance(0.6))) {
        await undo();
        // While a model is away, another one has to be selected, shown and compared.
        expectOnly(
          before,
          seen(store),
          action === "remove" ? "selected|analyses.comparison|models.[^.]+.isShown" : "",
          `undoing ${action}`,
        );
      }
    }
    store.close();
  },
);
