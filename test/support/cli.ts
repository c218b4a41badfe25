import { Readable } from "node:stream";
import { run } from "../../src/cli/run.ts";
import { createLookup } from "../../src/prices/index.ts";
import { frozenSnapshot } from "./frozen.ts";

const lookup = createLookup({ snapshot: frozenSnapshot });

/** Runs the command line on frozen prices. `input` is the chunks of standard input; without it, that is a terminal. */
export async function cli(args: string | string[], input?) {
  const result = { code: -1, out: "", err: "" };
  result.code = await run(typeof args === "string" ? args.split(" ") : args, {
    lookup,
    stdin: () => input && Readable.from([input].flat().map((chunk) => Buffer.from(chunk))),
    out: (text) => (result.out += text),
    err: (text) => (result.err += text),
  });
  return result;
}
