import { hash, timingSafeEqual } from "node:crypto";
import { unescape as decode } from "node:querystring";
import { BelayError, type SignedUrl } from "@belay/protocol";
import type { Keys } from "./keys.ts";

const ADMIN = "admin";

export function isSameSecret(one: string, other: string): boolean {
  return timingSafeEqual(hash("sha256", one, "buffer"), hash("sha256", other, "buffer"));
}

/** A signed URL stands for a token without holding it: `?signature=<token id>.<expiry>.<MAC of both and the address>`. */
export class UrlSigner {
  constructor(
    private readonly keys: Keys,
    /** Part of the admin's signatures, so that a new admin token revokes them. */
    private readonly adminToken: string,
  ) {}

  /** Without a `tokenId`, signs as the admin. */
  sign(url: URL, tokenId: string | undefined, expiresAtMs: number): SignedUrl {
    const query = new URLSearchParams(url.search);
    query.set("signature", this.signature(url.pathname + url.search, tokenId ?? ADMIN, expiresAtMs));
    return { url: `${url.pathname}?${query}`, expiresAt: new Date(expiresAtMs).toISOString() };
  }

  /** Returns the id of the token that signed `address`, which is a path and a query as they were received. */
  verify(address: string, signature: string): string | undefined {
    const [signer = "", expiry] = signature.split(".");
    const expiresAtMs = Number(expiry);
    if (!isSameSecret(signature, this.signature(address, signer, expiresAtMs)))
      throw new BelayError("unauthenticated", "the signature does not fit this URL; use a signed URL unchanged");
    if (expiresAtMs <= Date.now())
      throw new BelayError(
        "unauthenticated",
        `this URL expired at ${new Date(expiresAtMs).toISOString()}; sign it again`,
      );
    return signer === ADMIN ? undefined : signer;
  }

  private signature(address: string, signer: string, expiresAtMs: number): string {
    // Browsers and proxies differ in what they escape, so the decoded address is what is signed.
    const [path = "", ...search] = address.split("?");
    const query = new URLSearchParams(search.join("?"));
    query.delete("signature");
    query.sort();
    const secret = signer === ADMIN && this.adminToken;
    return `${signer}.${expiresAtMs}.${this.keys.sign("url", decode(path), [...query], signer, expiresAtMs, secret)}`;
  }
}
