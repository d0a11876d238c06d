import { run, runPackage } from "./run.js";
import { findLinter, runRustfmt, setUpLinters, setUpToolchain } from "./toolchain.js";

await setUpToolchain();
setUpLinters();
runRustfmt();
run(findLinter("ruff"), ["format", "--quiet"]);
runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
