/** Runs the benchmarks. They print figures beside their targets and fail nothing; docs/benchmarks.md has the method. */
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { runCommand, typedLocation } from "../prices/commands/command.ts";
import { InputError } from "../prices/errors.ts";

interface Inputs {
  readonly catalog: string | undefined;
  readonly ids: string | undefined;
}

const BENCHMARKS: Record<string, (inputs: Inputs) => Promise<void>> = {
  lookup: async () => (await import("./lookup.ts")).run(),
  ids: async ({ ids }) => (await import("./ids.ts")).run(ids),
  memory: async () => (await import("./memory.ts")).run(),
  update: async ({ catalog }) => (await import("./update.ts")).run(catalog),
  plugin: async () => (await import("./plugin.ts")).run(),
};

const HELP = `Usage: npm run bench -- [${Object.keys(BENCHMARKS).join("|")}]… [--catalog FILE] [--ids FILE]

  --catalog FILE  a whole v2 feed; without it, one of that size is made from the recorded catalog
  --ids FILE      gateways' ids with their right rates, as docs/benchmarks.md describes`;

const options = { catalog: { type: "string" }, ids: { type: "string" } } as const;

await runCommand(HELP, { options, allowPositionals: true }, async ({ values, positionals }) => {
  const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
  const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown !== undefined) throw new InputError(`There is no benchmark "${unknown}"; see --help`);

  execFileSync(process.execPath, ["--import", "tsx", "scripts/package/build.ts"], { stdio: "inherit" });
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
  const { catalog, ids } = values;
  for (const name of names) {
    console.log(`\n# ${name}`);
    await BENCHMARKS[name]!({ catalog: catalog && typedLocation(catalog), ids: ids && typedLocation(ids) });
  }
});
