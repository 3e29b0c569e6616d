import { createPrivateKey, createPublicKey, hash, hkdfSync, type KeyObject } from "node:crypto";
import type { KeySet, ProposedChange, Verdict } from "@belay/protocol";
import { calculateJwkThumbprint, SignJWT } from "jose";

const ALGORITHM = "EdDSA";
const SIGNATURE_LIFETIME = "5 minutes";
const MAX_VERDICT_BYTES = 1024 * 1024;
/** What comes before the 32 bytes of an Ed25519 private key in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");

/** Every replica derives the same key, and a validator needs only its public half. */
function signingKey(secretKey: string): KeyObject {
  const seed = Buffer.from(hkdfSync("sha256", secretKey, "", "belay validators", 32));
  return createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: "der", type: "pkcs8" });
}

export async function validatorKeys({ secretKey }: { secretKey?: string }): Promise<KeySet> {
  if (!secretKey) return { keys: [] };
  const key = createPublicKey(signingKey(secretKey));
  const jwk = key.export({ format: "jwk" }) as Record<string, string>;
  return { keys: [{ ...jwk, alg: ALGORITHM, use: "sig", kid: await calculateJwkThumbprint(key) }] };
}

/** The signature is a JWT that binds the body's hash to this address, for a few minutes. */
export async function callValidator(
  url: string,
  secretKey: string | undefined,
  change: ProposedChange,
  signal: AbortSignal,
): Promise<Verdict> {
  if (!secretKey) throw new Error("calls to a validator are signed, so the store needs a secretKey (BELAY_SECRET_KEY)");
  const body = JSON.stringify(change);
  const key = signingKey(secretKey);
  const signature = await new SignJWT({ sha256: hash("sha256", body) })
    .setProtectedHeader({ alg: ALGORITHM, kid: await calculateJwkThumbprint(createPublicKey(key)) })
    .setAudience(url)
    .setIssuedAt()
    .setExpirationTime(SIGNATURE_LIFETIME)
    .sign(key);
  const headers = { "content-type": "application/json", "belay-signature": signature };
  const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "error" });
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_VERDICT_BYTES) throw new Error(`its answer is over ${MAX_VERDICT_BYTES} bytes`);
    chunks.push(chunk);
  }
  if (!response.ok) throw new Error(`it answered ${response.status}`);
  return new Response(Buffer.concat(chunks)).json() as Promise<Verdict>;
}
