import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    // These two import JSON without an attribute, which plain Node refuses.
    server: { deps: { inline: ["@actions/workflow-parser", "@actions/expressions"] } },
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
