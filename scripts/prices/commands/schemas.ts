import { writeFile } from "node:fs/promises";
import { jsonSchemas } from "../allowlist/json-schemas.ts";

for (const [path, text] of jsonSchemas()) {
  await writeFile(path, text);
  console.log(`Wrote ${path}`);
}
