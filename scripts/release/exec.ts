import { execFile } from "node:child_process";

export interface Execution {
  readonly ok: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program without a shell, so no argument is ever read as a command. */
export function tryExec(program: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<Execution> {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: Infinity };
    execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ ok: !error, stdout, stderr: stderr || (error?.message ?? "") }),
    );
  });
}

/** The output of a program that must succeed. */
export async function exec(program: string, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { ok, stdout, stderr } = await tryExec(program, args, env);
  if (!ok) throw new Error(`${program} ${args[0]} failed: ${stderr.trim()}`);
  return stdout;
}
