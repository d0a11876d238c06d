// Builds everything, and then the wheel into build/python. With --front-end, pip builds the wheel itself.
import "./build.js";
import { addFrontEnd, buildWheel } from "./wheel.js";

if (process.argv.includes("--front-end")) addFrontEnd();
else await buildWheel();
