/** A registry that holds one tarball, so that the host can install the plugin by name as a user would. */
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { run } from "./install.ts";
import { serve } from "./loopback.ts";

export async function startRegistry(tarball: string) {
  const bytes = await readFile(tarball);
  const manifest = JSON.parse((await run("tar", ["-xOzf", tarball, "package/package.json"])).stdout);
  const { name, version } = manifest;
  const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`;

  const server = await serve((request, response) => {
    if (request.url === "/package.tgz") return response.end(bytes);
    if (request.url !== `/${name}`) return response.writeHead(404).end("{}");
    const dist = { tarball: `${server.url}/package.tgz`, integrity };
    const versions = { [version]: { ...manifest, dist } };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
  });
  return server;
}
