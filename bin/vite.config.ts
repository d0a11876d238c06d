import { defineConfig } from "vite";

export default defineConfig({
  build: {
    ssr: true,
    outDir: "build/command",
    target: "node20",
    license: { fileName: "licenses.json" },
    // site.ts finds the package from its own file, which must therefore stay in this folder.
    rolldownOptions: { input: ["bin/main.ts", "bin/helper.ts"], output: { chunkFileNames: "[name].js" } },
  },
  ssr: { noExternal: true },
});
