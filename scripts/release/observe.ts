/** Reads git, GitHub and the registry into plain data. Changes nothing. */
import { headCommit, releaseTags, type Tag } from "./git.ts";
import { GitHub } from "./github.ts";
import type { Manifest } from "./manifest.ts";
import { type Listing, Registry } from "./registry.ts";
import { type ReleaseState, stateOf } from "./release-state.ts";

export interface ObservedTag extends Tag {
  /** Not read for a tag that is on npm and below the last release: it is history. */
  readonly state?: ReleaseState;
}

export interface Observation {
  readonly manifest: Manifest;
  readonly head: string;
  /** Lowest version first. */
  readonly tags: readonly ObservedTag[];
  /** Undefined when npm has no such package. */
  readonly npm: Listing | undefined;
}

/** `abandoning` is a version that this run gives up, which makes the one before it the last release. */
export async function observe(manifest: Manifest, abandoning = ""): Promise<Observation> {
  const github = new GitHub(manifest.repository);
  const npm = await (await Registry.for(manifest.name)).list();
  const tags: ObservedTag[] = [];
  let belowLastRelease = false;
  for (const tag of (await releaseTags()).toReversed()) {
    if (belowLastRelease && npm?.versions[tag.version]) {
      tags.unshift(tag);
    } else {
      const state = stateOf(await github.findRelease(tag.name));
      belowLastRelease ||= state !== "abandoned" && tag.version !== abandoning;
      tags.unshift({ ...tag, state });
    }
  }
  return { manifest, head: await headCommit(), tags, npm };
}

/** The highest of `tags` that was not abandoned. */
export async function findLastRelease(github: GitHub, tags: readonly Tag[]): Promise<Tag | undefined> {
  for (const tag of tags.toReversed()) {
    if (stateOf(await github.findRelease(tag.name)) !== "abandoned") return tag;
  }
  return undefined;
}
