/** Picks the command, and prints its answer or its error. */
import { createRequire } from "node:module";
import { costCommand } from "./commands/cost.ts";
import { listCommand } from "./commands/list.ts";
import { showCommand } from "./commands/show.ts";
import { totalCommand } from "./commands/total.ts";
import { type Answer, asJson, asText, type Context, EXIT, UsageError } from "./context.ts";
import { HELP } from "./help.ts";

const COMMANDS = new Map<string, (args: string[], context: Context) => Answer | Promise<Answer>>([
  ["cost", costCommand],
  ["show", showCommand],
  ["list", listCommand],
  ["total", totalCommand],
]);

export async function run(argv: readonly string[], context: Context): Promise<number> {
  const json = argv.includes("--json");
  const args = argv.filter((arg) => arg !== "--json");
  if (args[0] === "help" || args.includes("--help") || args.includes("-h") || argv.length === 0) {
    context.out(HELP);
    return EXIT.ok;
  }
  try {
    const answer = await answerTo(args, context);
    context.out(json ? asJson(answer.json) : asText(answer.lines));
    return answer.exitCode;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (json) context.out(asJson({ error: error.message }));
    context.err(asText([`token-tariff: ${error.message}`]));
    return EXIT.badInput;
  }
}

function answerTo([name = "", ...args]: readonly string[], context: Context): Answer | Promise<Answer> {
  if (name === "--version") {
    const { snapshotDate } = context.lookup;
    const { version } = createRequire(import.meta.url)("token-tariff/package.json") as { version: string };
    return {
      exitCode: EXIT.ok,
      json: { version, snapshotDate },
      lines: [`${version} (prices of ${snapshotDate})`],
    };
  }
  const command = COMMANDS.get(name);
  if (!command)
    throw new UsageError(`"${name}" is not a command; use ${[...COMMANDS.keys()].join(", ")} or --help`);
  return command(args, context);
}
