#!/usr/bin/env node
import { createLookup } from "../prices/index.ts";
import { EXIT } from "./context.ts";
import { run } from "./run.ts";

// `token-tariff list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.stderr.write(`token-tariff: cannot write the answer: ${error.message}\n`);
  process.exit(EXIT.badInput);
});

process.exitCode = await run(process.argv.slice(2), {
  lookup: createLookup(),
  stdin: () => (process.stdin.isTTY ? undefined : process.stdin),
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
});
