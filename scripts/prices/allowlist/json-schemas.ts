/** The JSON Schemas that let an editor complete the allowlist, by their path. */
import { z } from "zod";
import { aliasesFile, exceptionsFile, makersFile } from "./schema.ts";

export function jsonSchemas(): [path: string, text: string][] {
  return Object.entries({ makers: makersFile, exceptions: exceptionsFile, aliases: aliasesFile }).map(
    ([name, schema]) => [
      `allowlist/schemas/${name}.json`,
      `${JSON.stringify(z.toJSONSchema(schema, { io: "input", target: "draft-7", reused: "ref" }), null, 2)}\n`,
    ],
  );
}
