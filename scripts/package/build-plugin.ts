/** Bundles the plugin's two entries, each into one file that needs nothing but what OpenCode supplies. */
import { fileURLToPath } from "node:url";
import { transformFileAsync } from "@babel/core";
import { build, type Plugin } from "esbuild";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** OpenCode compiles no JSX inside node_modules, and only Solid's own compiler keeps it reactive. */
const solidJsx: Plugin = {
  name: "solid-jsx",
  setup(bundler) {
    bundler.onLoad({ filter: /\.tsx$/ }, async ({ path }) => {
      const result = await transformFileAsync(path, {
        cwd: ROOT,
        presets: [
          ["solid", { generate: "universal", moduleName: "@opentui/solid" }],
          "@babel/preset-typescript",
        ],
      });
      return { contents: result?.code ?? "", loader: "js" };
    });
  },
};

export async function buildPlugin(outDir: string): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["src/plugin/server.ts", "src/plugin/tui.ts"],
    outdir: outDir,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "es2023",
    external: ["solid-js", "@opentui/solid"],
    // OpenCode finds these imports by pattern to point them at its own copies, and misses minified ones.
    minify: false,
    plugins: [solidJsx],
  });
}
