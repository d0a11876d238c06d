import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The Content-Security-Policy lets nothing be fetched from a data: address.
  build: { target: "es2022", assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  worker: { format: "iife" },
});
