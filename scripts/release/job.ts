/** What a step tells people: its log, its annotations and the job summary. */
import { appendFileSync } from "node:fs";
import * as core from "@actions/core";
import { markdownText, plainText } from "../text.ts";
import { clipMarkdown } from "./clip.ts";

/** GitHub drops a step's summary above 1 MiB; this leaves room for the lines around one long part. */
const SUMMARY_PART_BYTES = 900_000;

export function log(text: string): void {
  for (const line of text.trimEnd().split("\n")) core.info(plainText(line));
}

/** A sentence for both the log and the summary. */
export function report(sentence: string): void {
  core.info(plainText(sentence));
  summarize(markdownText(sentence));
}

export function warn(sentence: string): void {
  core.warning(plainText(sentence));
  summarize(`**Warning:** ${markdownText(sentence)}`);
}

export function fail(sentence: string): void {
  core.setFailed(plainText(sentence));
  summarize(`**Failed:** ${markdownText(sentence)}`);
}

/** Written at once, so that a step that is killed leaves what it had done. */
export function summarize(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, `${clipMarkdown(markdown, SUMMARY_PART_BYTES)}\n\n`);
}
