import { format } from "./lint.js";
import { setUpToolchain } from "./toolchain.js";

await setUpToolchain();
format();
