// Times the built page beside its peers: `npm run bench`, or `npm run bench -- open large` for some parts.
import { cpus, totalmem } from "node:os";
import { CHARTS } from "../build/wasm/catalog.js";
import { setUpBrowser } from "../scripts/browser.js";
import { installWheel } from "../scripts/jupyter.js";
import { rWithProc } from "../scripts/peers.js";
import { pythonWith } from "../scripts/python.js";
import { output, stop } from "../scripts/run.js";
import { serveSite } from "../scripts/serve-site.js";
import { commandParts, report } from "./command.js";
import { describedFile, scoreFile, shapes } from "./data.js";
import { notebookSeconds } from "./notebook.js";
import {
  band,
  bootstrap,
  calibration,
  decide,
  firstVisit,
  groups,
  mouseMoves,
  onPage,
  open,
  openAndCompare,
  openScene,
  record,
  sceneFrames,
  validate,
  watchMemory,
  watchTasks,
} from "./page.js";
import { buildPaths, timerOf } from "./paths.js";
import { timePeer } from "./peers.js";
import { quantile, race, row } from "./race.js";

await setUpBrowser();
const site = await serveSite();
const python =
  pythonWith("pandas", "scikit-learn", "polars", "pyarrow", "rapidstats", "fairlearn") ??
  stop("The benchmark needs Python 3.");
const peer = (/** @type {string} */ name, /** @type {string} */ file) => () =>
  timePeer(python, "bench/peers.py", name, file);

/** @param {number} rows */
function openWatched(rows) {
  const file = scoreFile(rows, 2);
  return onPage(site.url, async (page) => {
    const [longest, peak] = [await watchTasks(page), await watchMemory(page)];
    const { seconds } = await open(page, file);
    const [megabytes, moves] = [peak(), await mouseMoves(page)];
    return { seconds, megabytes, moves, task: await longest() };
  });
}

const taskText = (/** @type {number} */ longest) => (longest ? `${longest} ms` : "under 50 ms");

/** @type {Record<string, () => Promise<void>>} */
const parts = {
  async open() {
    const file = scoreFile(1e6, 2);
    const peers = {
      "pandas + scikit-learn": peer("scikit-learn", file),
      "Polars + rapidstats": peer("polars", file),
      "Polars + NumPy, by ranks": peer("ranks", file),
      "Polars + NumPy, each class sorted": peer("searches", file),
    };
    const drop = (/** @type {number | undefined} */ idleMs) => () =>
      onPage(site.url, (page) => open(page, file), idleMs);
    await race("1M rows with two models, dropped on a fresh page", 9, drop(0), peers);
    await race("The same, on a page that has been open for 2 s", 9, drop(undefined), peers);
  },
  ...commandParts(python),
  async clusters() {
    const [shape, peer] = [shapes(python), "the same file, with its IDs named as notes"];
    const drop = (/** @type {string} */ file) => () => onPage(site.url, (page) => open(page, file));
    for (const order of ["sorted", "shuffled"]) {
      const [own, other] = [shape(`scores-patient-${order}.csv`), shape(`scores-note-${order}.csv`)];
      await race(`1M rows in 125k clusters, ${order}, on the page`, 15, drop(own), { [peer]: drop(other) });
      await race("Command: the same", 15, () => report([own]), { [peer]: () => report([other]) });
    }
  },
  async paths() {
    const time = timerOf(buildPaths());
    const others = {
      decimal: "fast-float2",
      float32: "zmij and fast-float2",
      order: "sort_unstable",
      plain_rows: "the full rules",
      shortest: "zmij",
    };
    for (const [name, other] of Object.entries(others))
      await race(`${name}.rs, 1M scores`, 15, () => time(name, true), { [other]: () => time(name, false) });
  },
  bootstrap() {
    const file = scoreFile(1e5, 1);
    const ours = () => onPage(site.url, (page) => open(page, file).then(() => bootstrap(page)));
    return race("2,000 bootstrap AUCs, 100k rows", 3, ours, { rapidstats: peer("bootstrap", file) });
  },
  delong() {
    const [file, r] = [scoreFile(1e6, 2), rWithProc() ?? stop("The benchmark needs R with pROC.")];
    const ours = () => onPage(site.url, (page) => openAndCompare(page, file));
    return race("Paired DeLong from the file, 1M rows", 5, ours, {
      pROC: () => timePeer(r, "bench/proc.R", file),
      "pROC, with column types given": () => timePeer(r, "bench/proc.R", file, "typed"),
    });
  },
  async verdict() {
    const file = describedFile(1e6);
    const runs = [];
    for (let turn = 0; turn < 5; turn++)
      runs.push(
        await onPage(site.url, async (page) => ({ ...(await open(page, file)), ...(await decide(page)) })),
      );
    const opening = quantile(runs.map(({ seconds }) => seconds));
    const timed = (/** @type {string} */ work, /** @type {number} */ seconds) =>
      row(
        work,
        `${seconds.toFixed(2)} s`,
        `opening that file: ${opening.toFixed(2)} s`,
        (seconds / opening).toFixed(2),
      );
    timed("The verdict, 1M rows", quantile(runs.map(({ verdict }) => verdict)));
    timed("Slices over 20 columns, 1M rows", quantile(runs.map(({ slices }) => slices)));
    const moves = runs.flatMap(({ moves }) => moves);
    row(
      "A slider move in Compare",
      `${quantile(moves).toFixed(1)} and ${quantile(moves, 0.95).toFixed(1)} ms`,
      "",
      "",
    );
  },
  groups() {
    const file = scoreFile(1e6, 1, 20);
    const ours = () => onPage(site.url, (page) => open(page, file).then(() => groups(page)));
    return race("Rates of 20 groups, 1M rows", 3, ours, { Fairlearn: peer("fairlearn", file) });
  },
  calibration() {
    const file = scoreFile(1e6, 1);
    const ours = () => onPage(site.url, (page) => open(page, file).then(() => calibration(page)));
    return race("Calibration, 1M rows", 3, ours, { "scikit-learn": peer("calibration", file) });
  },
  async python() {
    pythonWith("anywidget", "narwhals", "scors");
    await installWheel(python);
    const printed = output(python, ["bench/arrays.py", scoreFile(1e6, 2)]) ?? stop("bench/arrays.py failed.");
    const ms = (/** @type {number} */ seconds) => `${(1000 * seconds).toPrecision(3)} ms`;
    for (const [work, own, name, theirs] of JSON.parse(printed))
      row(`Python: ${work}`, ms(own), `${name}: ${ms(theirs)}`, (own / theirs).toPrecision(2));
  },
  async notebook() {
    row("1M rows live in JupyterLab", `${quantile(await notebookSeconds(5)).toFixed(2)} s`, "", "");
  },
  async large() {
    const small = [];
    const runs = [];
    for (let turn = 0; turn < 3; turn++) {
      small.push(await openWatched(1e6));
      runs.push(await openWatched(1e7));
    }
    const [one = 0, ten = 0] = [small, runs].map((turns) => quantile(turns.map(({ seconds }) => seconds)));
    const moves = runs.flatMap(({ moves }) => moves);
    row(
      "Open 10M rows, two models",
      `${ten.toFixed(2)} s`,
      `our 1M: ${one.toFixed(2)} s`,
      (ten / one).toFixed(1),
    );
    row(
      "Its peak memory over the idle browser",
      `${quantile(runs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`,
      "",
      "",
    );
    row("Its longest main-thread task", taskText(Math.max(...runs.map(({ task }) => task))), "", "");
    row("A move of the mouse on the slider there", `${quantile(moves).toFixed(1)} ms`, "", "");
  },
  async resampling() {
    /** @param {string} work @param {number} rows @param {(page: import("./page.js").Page) => Promise<number>} time */
    const timed = async (work, rows, time) => {
      const [seconds, tasks] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
      for (let turn = 0; turn < 3; turn++) {
        await onPage(site.url, async (page) => {
          await open(page, scoreFile(rows, 2));
          const longest = await watchTasks(page);
          seconds.push(await time(page));
          tasks.push(await longest());
        });
      }
      row(
        work,
        `${quantile(seconds).toPrecision(2)} s; longest task ${taskText(Math.max(...tasks))}`,
        "",
        "",
      );
    };
    await timed("Validate a fixed threshold, 1M rows", 1e6, validate);
    await timed("The band of where each model is better, 5M rows", 5e6, band);
    await timed("The JSON record, from a click on Export, 10M rows", 1e7, record);
  },
  async limit() {
    const { seconds, megabytes } = await openWatched(2e7);
    row(
      "Open 20M rows, two models: the limit",
      `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
      "",
      "",
    );
  },
  async scenes() {
    const playing = async (/** @type {import("./page.js").Page} */ page) => {
      await open(page, scoreFile(1e6, 2));
      await page.getByRole("button", { name: "Play" }).press("Enter");
    };
    const scenes = CHARTS.filter((chart) => chart.is_scene).map(({ id }) => id);
    const names = [...scenes.map((id) => `the scene ${id}, 200 dots`), "Play in the explorer, 1M rows"];
    /** @type {number[][]} */
    const frames = names.map(() => []);
    for (let turn = 0; turn < 3; turn++) {
      for (const [at, own] of frames.entries()) {
        const scene = scenes[at];
        own.push(
          ...(await onPage(site.url, (page) =>
            (scene ? openScene(page, scene) : playing(page)).then(() => sceneFrames(page)),
          )),
        );
      }
    }
    for (const [at, own] of frames.entries())
      row(
        `A frame of ${names[at]}`,
        `${quantile(own).toFixed(1)} and ${quantile(own, 0.95).toFixed(1)} ms`,
        "",
        "",
      );
  },
  async visit() {
    row("First visit, gzipped", `${(await firstVisit(site.url)).toFixed(0)} kB`, "", "");
  },
};

const versions = output(python, ["-m", "pip", "freeze"])?.match(
  /^(numpy|pandas|scikit-learn|polars|rapidstats|scors|fairlearn)==.*/gm,
);
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, ${(totalmem() / 2 ** 30).toFixed(0)} GB`);
console.log(`${output(process.env.CHROME_BIN ?? "", ["--version"])}; ${versions?.join(", ")}\n`);
row("Work", "ROC Explorer", "Peer", "Ratio");
row("---", "---", "---", "---");
const asked = process.argv.slice(2);
for (const name of asked.length ? asked : Object.keys(parts)) {
  await (parts[name] ?? stop(`Choose from: ${Object.keys(parts).join(", ")}.`))();
}
site.stop();
