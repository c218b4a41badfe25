import { recordState } from "../apply.ts";
import { checkedOutTag } from "../checked-out-tag.ts";
import { report } from "../job.ts";

export async function run(): Promise<void> {
  const { github, tag } = await checkedOutTag();
  await recordState(github, tag, "confirmed");
  report(`The GitHub Release of ${tag.name} now says that it is on npm.`);
}
