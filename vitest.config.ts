import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    // On two cores the default is one worker, and the rehearsals mostly wait for child processes.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // No test measures time, so the limits only have to end a hang.
    testTimeout: 2 * MINUTE,
    hookTimeout: 2 * MINUTE,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/rehearsal/**", "test/host/**"],
        },
      },
      {
        extends: true,
        test: { name: "rehearsal", include: ["test/rehearsal/**/*.test.ts"], testTimeout: 10 * MINUTE },
      },
      {
        extends: true,
        test: {
          name: "host",
          include: ["test/host/**/*.test.ts"],
          fileParallelism: false,
          hookTimeout: 10 * MINUTE,
        },
      },
    ],
  },
});
