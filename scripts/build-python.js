// Builds everything, and then the wheel into build/python.
import "./build.js";
import { buildWheel } from "./wheel.js";

buildWheel();
