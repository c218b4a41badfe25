/** Packs what `npm run build` made, and checks the tarball's file list, manifest and types. */
import { execFileSync, execSync } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { list } from "tar";
import manifest from "../../package.json" with { type: "json" };

const DOCUMENTS = ["package.json", "README.md", "CHANGELOG.md", "LICENSE"];

const entries = [
  ...Object.values(manifest.exports).flatMap((target) =>
    typeof target === "string" ? target : Object.values(target),
  ),
  ...Object.values(manifest.bin),
].map((path) => path.replace(/^\.\//, ""));
const required = [...DOCUMENTS, ...entries];

const folder = await mkdtemp(join(tmpdir(), "token-tariff-pack-"));
try {
  execSync(`npm pack --ignore-scripts --loglevel=error --pack-destination "${folder}"`, {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const tarball = join(folder, (await readdir(folder))[0]!);
  const files: string[] = [];
  await list({ file: tarball, onReadEntry: ({ path }) => void files.push(path.replace(/^package\//, "")) });

  const faults = [
    ...required.filter((path) => !files.includes(path)).map((path) => `${path} is missing`),
    ...files
      .filter((path) => !required.includes(path) && !/^dist\/types\/.*\.d\.ts$/.test(path))
      .map((path) => `${path} should not be packed`),
    ...["dependencies", "optionalDependencies", "peerDependencies"]
      .filter((field) => field in manifest)
      .map((field) => `package.json has ${field}`),
  ];
  if (faults.length > 0) throw new Error(`The package is wrong: ${faults.join("; ")}`);

  const attw = "node_modules/@arethetypeswrong/cli/dist/index.js";
  execFileSync(process.execPath, [attw, tarball, "--profile", "esm-only", "--format", "ascii"], {
    encoding: "utf8",
  });
  console.log(`The package has ${files.length} files, no dependency, and types that resolve.`);
} finally {
  await rm(folder, { recursive: true, force: true });
}
