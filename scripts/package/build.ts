/** Builds dist/: one bundle per entry, since one file loads faster than twenty, and the declarations. */
import { execFileSync } from "node:child_process";
import { readdir, rm } from "node:fs/promises";
import { build, type BuildOptions } from "esbuild";
import { buildPlugin } from "./build-plugin.ts";

const OUT_DIR = "dist";
const PUBLIC_PLUGIN_TYPES = ["entry.d.ts", "server.d.ts", "tui.d.ts"];
const BUNDLE: BuildOptions = {
  outdir: OUT_DIR,
  bundle: true,
  format: "esm",
  target: "es2023",
  charset: "utf8",
};

await rm(OUT_DIR, { recursive: true, force: true });
// The neutral platform refuses Node's modules, which keeps the lookup fit for browsers and workers.
await build({ ...BUNDLE, entryPoints: { prices: "src/prices/index.ts" }, platform: "neutral" });
await build({ ...BUNDLE, entryPoints: { cli: "src/cli/main.ts" }, platform: "node" });
await buildPlugin(OUT_DIR);

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  stdio: "inherit",
});
// The plugin's inner declarations name the OpenCode SDK, which the package does not depend on.
for (const name of await readdir(`${OUT_DIR}/types/plugin`)) {
  if (!PUBLIC_PLUGIN_TYPES.includes(name)) await rm(`${OUT_DIR}/types/plugin/${name}`, { recursive: true });
}
