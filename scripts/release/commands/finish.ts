import { deliver, recordState } from "../apply.ts";
import { GitHub } from "../github.ts";
import { report, warn } from "../job.ts";
import { readManifest } from "../manifest.ts";
import { observe } from "../observe.ts";
import { misplacedLatest, planAbandon, unfinishedTags } from "../plan-release.ts";
import type { Request } from "../request.ts";

/** Runs before new prices are read and again after a push, so resuming is the path taken every day. */
export async function run(request: Request): Promise<{ commit: string; finished: boolean }> {
  const manifest = readManifest();
  const github = new GitHub(manifest.repository);
  let seen = await observe(manifest, request.abandon);

  if (request.abandon) {
    const { tag, after } = planAbandon(seen, request.abandon);
    await recordState(github, tag, "abandoned");
    report(`${tag.name} is abandoned.`);
    seen = after;
  }
  const misplaced = misplacedLatest(seen);
  if (misplaced) warn(misplaced);

  const unfinished = unfinishedTags(seen);
  if (unfinished.length === 0) report("No release is unfinished.");
  for (const tag of unfinished) {
    if ((await deliver(github, tag)) === "pending") {
      warn(`${tag.name} is accepted, not visible yet. No new version is made until a later run confirms it.`);
      if (request.force || request.bump !== "patch") {
        warn("The release that you asked for was not made. Ask again once that version is on npm.");
      }
      return { commit: seen.head, finished: false };
    }
    report(`${manifest.name}@${tag.version} is on npm.`);
  }
  return { commit: seen.head, finished: true };
}
