/** Loads the allowlist. Every mistake is reported with its file, line and cause. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { makerOf } from "../../../src/prices/ids/model-id.ts";
import { spellingKey } from "../../../src/prices/ids/spelling.ts";
import { errorText, plainText } from "../../text.ts";
import { InputError } from "../errors.ts";
import { aliasesFile, type Allowlist, exceptionsFile, makersFile } from "./schema.ts";

export const ALLOWLIST_PATHS = {
  makers: "allowlist/makers.yaml",
  exceptions: "allowlist/exceptions.yaml",
  aliases: "allowlist/aliases.yaml",
} as const;

type Path = readonly PropertyKey[];

interface Parsed<T> {
  readonly value: T;
  readonly lineOf: (path: Path) => number;
  readonly mistake: (path: Path, cause: string) => string;
}

export function loadAllowlist(root: string): Promise<Allowlist> {
  return readAllowlist((path) => readFile(join(root, path), "utf8"));
}

export async function readAllowlist(read: (path: string) => Promise<string>): Promise<Allowlist> {
  const load = async <T>(path: string, schema: z.ZodType<T>, empty: T): Promise<Parsed<T>> => {
    const text = await read(path).catch((error: unknown) => {
      throw new InputError(`Cannot read ${path}: ${errorText(error)}`);
    });
    return parseFile(path, text, schema, empty);
  };
  const makers = await load(ALLOWLIST_PATHS.makers, makersFile, {});
  const exceptions = await load(ALLOWLIST_PATHS.exceptions, exceptionsFile, []);
  const aliases = await load(ALLOWLIST_PATHS.aliases, aliasesFile, {});

  const unlisted = (id: string): string[] =>
    Object.hasOwn(makers.value, makerOf(id))
      ? []
      : [`${makerOf(id)} is not a maker in ${ALLOWLIST_PATHS.makers}`];
  const makerNames = Object.entries(makers.value).flatMap(([maker, { names = [] }]) =>
    [maker, ...names].map((name) => ({ name, maker })),
  );
  const changes = exceptions.value.flatMap(({ model, add, set = {}, omit = [] }, index) =>
    [...(add ? ["adds"] : []), ...[...Object.keys(set), ...omit].map((key) => `corrects ${key} of`)].map(
      (verb) => ({ what: `${verb} ${model}`, index }),
    ),
  );
  refuse([
    ...repeats(makerNames, ({ name }) => name).map(({ name, maker }) =>
      makers.mistake([maker], `the name ${name} is already taken`),
    ),
    ...exceptions.value.flatMap(({ model }, index) =>
      unlisted(model).map((cause) => exceptions.mistake([index, "model"], cause)),
    ),
    ...repeats(changes, ({ what }) => what).map(({ what, index }) =>
      exceptions.mistake([index], `an earlier entry ${what} too`),
    ),
    ...Object.entries(aliases.value).flatMap(([alias, id]) =>
      unlisted(id).map((cause) => aliases.mistake([alias], cause)),
    ),
    ...repeats(Object.keys(aliases.value), spellingKey).map((alias) =>
      aliases.mistake([alias], "an earlier alias differs from this one only in letter case or punctuation"),
    ),
  ]);

  return {
    makers: makers.value,
    exceptions: exceptions.value.map((entry, index) => ({ ...entry, line: exceptions.lineOf([index]) })),
    aliases: aliases.value,
  };
}

function parseFile<T>(file: string, text: string, schema: z.ZodType<T>, empty: T): Parsed<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  // Later syntax errors mostly follow from the first.
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) refuse([`${file}:${lineAt(syntax.pos[0])}: ${syntax.message}`]);

  /** The line of a value's key or, for a missing value, of the nearest entry around it. */
  const lineOf = (path: Path): number => {
    const parent: unknown = document.getIn(path.slice(0, -1), true);
    const node: unknown = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length === 0 ? 1 : lineOf(path.slice(0, -1));
  };
  const mistake = (path: Path, cause: string): string => {
    const keys = path.filter((key) => typeof key === "string").join(".");
    return `${file}:${lineOf(path)}: ${keys && `${keys}: `}${cause}`;
  };

  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    // YAML reads an unquoted pattern that starts with * as a reference.
    const line = lineAt(Math.max(0, text.search(/(?<=^[^#\n]*[\s[,])\*/m)));
    throw new InputError(
      `${file}:${line}: put quotes around a pattern that starts with * (${errorText(error)})`,
    );
  }
  const result = schema.safeParse(content ?? empty);
  refuse(
    (result.error?.issues ?? []).map((issue) => {
      if (issue.code === "unrecognized_keys") return mistake([...issue.path, issue.keys[0]!], "unknown key");
      return mistake(issue.path, issue.code === "invalid_key" ? issue.issues[0]!.message : issue.message);
    }),
  );
  return { value: result.data!, lineOf, mistake };
}

function repeats<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(keyOf(item)).size);
}

function refuse(mistakes: readonly string[]): void {
  if (mistakes.length > 0) throw new InputError(mistakes.map(plainText).join("\n"));
}
