import { fileURLToPath } from "node:url";

/** The checkout that is being rehearsed. */
export const PROJECT_ROOT = fileURLToPath(new URL("../../", import.meta.url));
