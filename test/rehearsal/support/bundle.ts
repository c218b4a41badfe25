import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { PROJECT_ROOT } from "../../../scripts/rehearsal/root.ts";
import { shellQuote } from "../../../scripts/rehearsal/sandbox.ts";

/** Compiling the bundle is most of a step's time, so each command keeps V8's code for its next start. */
const LAUNCHER = `
const fs = require("node:fs");
const bundle = __dirname + "/bundle.js";
const cache = __dirname + "/" + process.argv[2] + ".cache";
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const script = new (require("node:vm").Script)(fs.readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
if (!cachedData) {
  process.on("exit", () => {
    fs.writeFileSync(cache + process.pid, script.createCachedData());
    fs.renameSync(cache + process.pid, cache);
  });
}
script.runInThisContext()(require, __filename, __dirname);
`;

/** A command that does what `npm run release --` does, in a fraction of its start-up time. */
export async function bundleRelease(folder) {
  await build({
    entryPoints: [join(PROJECT_ROOT, "scripts/release/main.ts")],
    outfile: join(folder, "bundle.js"),
    bundle: true,
    minify: true,
    platform: "node",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": JSON.stringify(join(PROJECT_ROOT, "package.json")) },
    banner: { js: "(require, __filename, __dirname) => {" },
    footer: { js: "}" },
  });
  const launcher = join(folder, "release.cjs");
  await writeFile(launcher, LAUNCHER);
  // Otherwise each step spends longer optimising its HTTP parser than using it.
  return `node --liftoff-only ${shellQuote(launcher)}`;
}
