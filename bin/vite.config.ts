import { defineConfig } from "vite";

export default defineConfig({
  build: { ssr: "bin/main.ts", outDir: "build/command", target: "node20" },
  ssr: { noExternal: true },
});
