import { parse } from "yaml";
import { z } from "zod";

const values = z.record(z.string(), z.coerce.string()).default({});
const permissions = z.record(z.string(), z.enum(["read", "write"]));

const stepSchema = z.strictObject({
  id: z.string().optional(),
  name: z.string().optional(),
  if: z.string().default("true"),
  uses: z.string().optional(),
  with: values,
  run: z.string().optional(),
  env: values,
  "continue-on-error": z.boolean().default(false),
});

const jobSchema = z.strictObject({
  name: z.string(),
  needs: z.union([z.string().transform((id) => [id]), z.array(z.string())]).default([]),
  if: z.string().default("true"),
  "continue-on-error": z.boolean().default(false),
  "runs-on": z.string(),
  "timeout-minutes": z.number(),
  environment: z.string().optional(),
  permissions,
  outputs: values,
  steps: z.array(stepSchema),
});

const inputSchema = z.looseObject({ type: z.string(), default: z.union([z.string(), z.boolean()]) });

/** Strict, so that a workflow cannot come to rely on a key that the rehearsal would silently ignore. */
const workflowSchema = z.strictObject({
  name: z.string(),
  "run-name": z.string().optional(),
  on: z.strictObject({
    schedule: z.array(z.strictObject({ cron: z.string() })).optional(),
    workflow_dispatch: z.strictObject({ inputs: z.record(z.string(), inputSchema) }).nullable(),
  }),
  permissions,
  concurrency: z.strictObject({ group: z.string(), queue: z.literal("max") }),
  jobs: z.record(z.string(), jobSchema),
});

export type Workflow = z.infer<typeof workflowSchema>;
export type Job = z.infer<typeof jobSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Inputs = Record<string, string | boolean>;

export function parseWorkflow(text: string): Workflow {
  return workflowSchema.parse(parse(text));
}

/** The `inputs` context of a dispatch: defaults filled in, and booleans made booleans. */
export function dispatchInputs(workflow: Workflow, given: Record<string, string>): Inputs {
  const declared = workflow.on.workflow_dispatch?.inputs ?? {};
  const unexpected = Object.keys(given).filter((name) => !(name in declared));
  if (unexpected.length > 0) throw new Error(`Unexpected inputs provided: ${unexpected.join(", ")}`);
  return Object.fromEntries(
    Object.entries(declared).map(([name, input]) => {
      const value = given[name] ?? String(input.default);
      return [name, input.type === "boolean" ? value === "true" : value];
    }),
  );
}
