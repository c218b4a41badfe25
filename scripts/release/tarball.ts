import { once } from "node:events";
import { Parser } from "tar";

/** Each file's bytes by its path in the package. */
export type Contents = ReadonlyMap<string, Buffer>;

/** Tarballs are compared unpacked, since two builds of zlib wrap the same files in different bytes. */
export async function unpack(tarball: Buffer): Promise<Contents> {
  const chunks = new Map<string, Buffer[]>();
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const file: Buffer[] = [];
      if (entry.type !== "Directory") chunks.set(entry.path.replace(/^package\//, ""), file);
      entry.on("data", (chunk: Buffer) => file.push(chunk));
    },
  });
  const ended = once(parser, "end");
  parser.end(tarball);
  await ended;
  return new Map([...chunks].map(([path, file]) => [path, Buffer.concat(file)]));
}

export function differingPaths(ours: Contents, theirs: Contents): string[] {
  return [...new Set([...ours.keys(), ...theirs.keys()])].sort().filter((path) => {
    const [a, b] = [ours.get(path), theirs.get(path)];
    return !(a && b && a.equals(b));
  });
}
