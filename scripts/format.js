import { run, runPackage } from "./run.js";
import { findTool, runRustfmt, setUpLinters, setUpToolchain } from "./toolchain.js";

await setUpToolchain();
setUpLinters();
runRustfmt();
run(findTool("ruff", "ruff"), ["format", "--quiet"]);
runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
