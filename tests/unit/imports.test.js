import { describe, expect, test } from "vitest";
import { importFaults } from "../../scripts/check-imports.js";
import { rustImports } from "../../scripts/rust-imports.js";

describe("Rust", () => {
  const files = [
    "lib",
    "stats/mod",
    "stats/roc",
    "stats/pr",
    "input/mod",
    "input/parse/mod",
    "input/parse/csv",
  ];
  const paths = files.map((name) => `src/${name}.rs`);

  test.each([
    [
      "stats/roc",
      "use crate::{input::parse::{self, csv::Row,}, stats::pr as p};",
      "input/parse/mod input/parse/csv stats/pr",
    ],
    ["stats/roc", "fn f() { super::pr::area::<f64>(super::Kind::A) }", "stats/pr stats/mod"],
    ["input/parse/csv", "use super::super::Table;", "input/mod"],
    ["stats/roc", "use crate::input as i; fn f() { i::parse::csv::read() }", "input/mod input/parse/csv"],
    ["stats/roc", "use super::*; fn f() { pr::area() }", "stats/mod stats/pr"],
    ["stats/roc", "mod tests { use super::*; } use super::pr;", "stats/pr"],
    ["stats/roc", "pub(in crate::stats) fn f() {} pub(super) fn g() {}", ""],
    ["stats/roc", '// super::pr\n/* super::pr */ f("\\" super::pr", r#"" super::pr"#);', ""],
    ["stats/roc", "fn f<'a>(x: &'a str) { g('\"', '\\'', super::pr::X, \"\") }", "stats/pr"],
    ["stats/mod", "mod roc; pub mod pr; fn f(roc: u8) { g!(roc) }", ""],
    ["stats/mod", "mod roc; mod pr; pub use roc::Curve; fn f() { self::pr::area() }", "stats/roc stats/pr"],
    ["stats/mod", "definitions! { Roc: roc, } fn f(pr: u8) {}", "stats/roc"],
  ])("%s with `%s` imports: %s", (name, text, expected) => {
    const imported = [...rustImports(`src/${name}.rs`, text, paths)];
    expect(imported.map((file) => file.slice("src/".length, -".rs".length)).join(" ")).toBe(expected);
  });

  test("a cycle fails", () => {
    expect(
      importFaults({
        "src/metrics/mod.rs": "definitions! { Tpr: tpr, }",
        "src/metrics/tpr.rs": "use super::Metric;",
      }),
    ).toEqual(["Cycle: src/metrics/mod.rs -> src/metrics/tpr.rs -> src/metrics/mod.rs"]);
  });

  test.each([
    ["list", "stats/roc"],
    ["stats/roc", "charts/roc"],
    ["input/parse/csv", "input/infer/roles"],
    ["input/table", "input/parse/csv"],
  ])("%s comes before %s", (early, late) => {
    const use = (name) => `use crate::${name.replaceAll("/", "::")}::Item;`;
    const [first, second] = [`src/${early}.rs`, `src/${late}.rs`];
    expect(importFaults({ [first]: "", [second]: use(early) })).toEqual([]);
    expect(importFaults({ [first]: use(late), [second]: "" })).toEqual([
      `${first} may not import ${second}.`,
    ]);
  });
});

describe("TypeScript", () => {
  test.each([
    'import { b } from "./b.ts";',
    'import type { B } from "./b";',
    'export * from "../io/b.ts";',
    'type B = typeof import("./b.ts");',
    'await import("./b.ts");',
    'import url from "./b.ts?worker&url";',
    'import.meta.glob("../**/*.ts");',
  ])("a cycle through `%s` fails", (text) => {
    expect(importFaults({ "www/io/a.ts": text, "www/io/b.ts": 'import "./a.ts";' })).toEqual([
      "Cycle: www/io/a.ts -> www/io/b.ts -> www/io/a.ts",
    ]);
  });

  test.each([
    ["www/io/a.ts", "www/pages/b.tsx"],
    ["www/io/a.ts", "bin/b.ts"],
  ])("%s comes before %s", (early, late) => {
    const use = (from, to) => `import "${"../".repeat(from.split("/").length - 1)}${to}";`;
    expect(importFaults({ [early]: "", [late]: use(late, early) })).toEqual([]);
    expect(importFaults({ [early]: use(early, late), [late]: "" })).toEqual([
      `${early} may not import ${late}.`,
    ]);
  });

  test("the command may not import the page", () => {
    expect(importFaults({ "bin/a.ts": 'import "../www/worker/b.ts";', "www/worker/b.ts": "" })).toHaveLength(
      1,
    );
  });

  test.each(["location.hash", "f({ history })", "window.open()", "globalThis.location"])(
    "only a host may write `%s`",
    (text) => {
      expect(importFaults({ "www/hosts/a.ts": text })).toEqual([]);
      expect(importFaults({ "www/pages/a.ts": text })).toHaveLength(1);
    },
  );

  test("comments, words and fields are no uses", () => {
    const text = '// import "../hosts/b.ts"\nf({ location: host.history }, "window", <p>a window</p>);';
    expect(importFaults({ "www/pages/a.tsx": text, "www/hosts/b.ts": "" })).toEqual([]);
  });
});

test.each(["src/plot/pen.rs", "www/ui/app.tsx", "www/main.tsx"])("%s is in no known folder", (file) => {
  expect(importFaults({ [file]: "" })).toHaveLength(1);
});
