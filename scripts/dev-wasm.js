// Builds the module for `npm run dev`. It is a process of its own, so that a failure leaves the server running.
import { buildWasm } from "./wasm.js";

await buildWasm("dev");
