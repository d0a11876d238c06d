import { run, runPackage } from "./run.js";
import { findTool, setUpLinters, setUpToolchain } from "./toolchain.js";

await setUpToolchain();
setUpLinters();
run("cargo", ["fmt"]);
run(findTool("ruff", "ruff"), ["format", "--quiet"]);
runPackage("@biomejs/biome/bin/biome", ["check", "--write"]);
