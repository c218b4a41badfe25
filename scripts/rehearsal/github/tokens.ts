import { randomUUID } from "node:crypto";

export type Permissions = Readonly<Record<string, "read" | "write">>;

/** What an OIDC token says of a job, and what a trusted publisher names. */
export interface Identity {
  readonly repository: string;
  readonly workflow: string;
  readonly environment: string | undefined;
}

export interface Grant {
  readonly actor: "github-actions[bot]" | "release-app[bot]";
  readonly permissions: Permissions;
  readonly identity?: Identity;
}

/** Each job gets a token with the permissions that its workflow file asks for, and no others. */
export class Tokens {
  readonly #grants = new Map<string, Grant>();

  issue(grant: Grant): string {
    const token = randomUUID();
    this.#grants.set(token, grant);
    return token;
  }

  /** The API takes `Bearer TOKEN`; git takes the token as the password of `Basic`. */
  find(authorization = ""): Grant | undefined {
    const [scheme, value = ""] = authorization.split(" ");
    return this.#grants.get(scheme === "Basic" ? (atob(value).split(":")[1] ?? "") : value);
  }
}

type Claims = Identity & { readonly aud: string | null };

/** Unsigned: only the registry's stand-in reads it. */
export function writeIdToken(claims: Claims): string {
  const parts = [{ alg: "none" }, claims].map((part) =>
    Buffer.from(JSON.stringify(part)).toString("base64url"),
  );
  return `${parts.join(".")}.`;
}

export function readIdToken(authorization = ""): Claims {
  return JSON.parse(Buffer.from(authorization.split(".")[1] ?? "", "base64url").toString()) as Claims;
}
