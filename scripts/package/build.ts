/** Builds dist/: one bundle per entry, since one file loads faster than twenty, and the declarations. */
import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { build } from "esbuild";

const OUT_DIR = "dist";

await rm(OUT_DIR, { recursive: true, force: true });
await build({
  entryPoints: { prices: "src/prices/index.ts" },
  outdir: OUT_DIR,
  bundle: true,
  format: "esm",
  platform: "neutral",
  target: "es2023",
  charset: "utf8",
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  stdio: "inherit",
});
