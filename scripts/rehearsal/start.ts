/** `npm start`: one day of the daily job, offline, from a changed price to an installed package. */
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { MANIFEST_PATH, parseManifest } from "../release/manifest.ts";
import { DAILY_WORKFLOW } from "../release/workflows.ts";
import { errorText } from "../text.ts";
import type { Progress, Run } from "./actions/run.ts";
import { writeFiles } from "./maintainer.ts";
import { FIRST_VERSION, repricedCatalog, seedProject } from "./project.ts";
import { startVerdaccio, type Verdaccio } from "./registry/verdaccio.ts";
import { PROJECT_ROOT } from "./root.ts";
import { shellQuote } from "./sandbox.ts";
import { createWorld, type World } from "./world.ts";

const MODEL = "anthropic/claude-opus-5";
const CALL = { model: MODEL, tokens: { input: 10_000, output: 2000 } };
const CHECK = "npm run check";

const USAGE = `Usage: npm start [-- --quick]

Rehearses the daily release offline, in a temporary folder.
With --quick, the build stands in for "${CHECK}".`;

const progress: Progress = (run, kind, text) => {
  const indent = run.file === DAILY_WORKFLOW ? "" : "        ";
  if (kind === "job") console.log(`\n${indent}${run.file} on ${run.refName}: ${text}`);
  else if (kind === "step") console.log(`${indent}  ▸ ${text}`);
  else if (text !== "") console.log(`${indent}      ${text}`);
};

async function rehearse(world: World, name: string): Promise<void> {
  await seedProject(world);
  world.feed.catalog = await repricedCatalog(MODEL, 0.8);
  console.log(
    `${name}@${FIRST_VERSION} holds the recorded catalog. In today's made-up one, ${MODEL} costs a fifth less.`,
  );

  const run = await world.actions.schedule(DAILY_WORKFLOW);
  await world.actions.idle();
  if (run.conclusion !== "success") throw new Error("The daily job failed; its output is above.");

  console.log("\nInstalling the published package in an empty project");
  const cwd = world.sandbox.folder("user");
  await writeFiles(cwd, {
    "package.json": "{}",
    "price.mjs": `
      import { createRequire } from "node:module";
      import { cost } from "${name}/prices";
      const { version } = createRequire(import.meta.url)("${name}/package.json");
      const call = ${JSON.stringify(CALL)};
      const { status, usd, rates } = cost(call);
      if (status !== "priced") throw new Error("The installed package has no price for " + call.model);
      console.log(\`  ${name}@\${version}: cost(\${JSON.stringify(call)})\`);
      console.log(\`  $\${usd}, at \${rates.input} for input and \${rates.output} for output in USD per million tokens\`);`,
  });
  // Peers are the plugin host's, and the rehearsal's registry has none of them.
  await world.sandbox.output(["npm", "install", "--legacy-peer-deps", name], { cwd });
  console.log((await world.sandbox.output(["node", "price.mjs"], { cwd })).toString().trimEnd());
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { quick: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(USAGE);
  const { name, repository } = parseManifest(
    await readFile(join(PROJECT_ROOT, MANIFEST_PATH), "utf8"),
    undefined,
  );

  function substitute(script: string, run: Run): string {
    // Installing needs a network, so every job borrows this checkout's dependencies.
    if (script.startsWith("npm ci"))
      return `ln -s ${shellQuote(join(PROJECT_ROOT, "node_modules"))} node_modules`;
    // Without npm's banners and file lists, which would bury the steps.
    if (script !== CHECK) return script.replace(/^npm /, "npm --silent ");
    if (!values.quick && run.file === DAILY_WORKFLOW) return script;
    const why = values.quick ? "this is a quick rehearsal" : "the daily job has just passed it";
    return `echo "The build stands in for the check, since ${why}."; npm --silent run build`;
  }

  // A signal only stops the programs. The steps then fail, and the usual path removes the folder.
  let world: World | undefined;
  let stopped = false;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => stop(128 + constants.signals[signal]));
  }
  process.stdout.on("error", () => stop(1));
  function stop(exitCode: number): void {
    stopped = true;
    process.exitCode = exitCode;
    void world?.sandbox.stop();
  }

  const folder = await mkdtemp(join(tmpdir(), "rehearsal-"));
  console.log(`Rehearsing the daily job offline, in ${folder}`);
  let verdaccio: Verdaccio | undefined;
  try {
    verdaccio = await startVerdaccio(folder);
    world = await createWorld({ folder, verdaccio, name, repository, substitute, progress });
    if (!stopped) await rehearse(world, name);
  } catch (error) {
    if (!stopped) throw error;
  } finally {
    await world?.close();
    verdaccio?.close();
    await rm(folder, { recursive: true, force: true });
  }
}

await main().catch((error: unknown) => {
  console.error(errorText(error));
  process.exitCode = 1;
});
