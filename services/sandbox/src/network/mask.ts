import { Transform } from "node:stream";

/** Anything shorter would match by chance, and spoil what it matched. */
const MIN_SECRET_CHARS = 8;
const PLAIN_HEADER = /^(accept.*|content-type|user-agent|.*version)$/i;

interface Secret {
  bytes: Buffer;
  /** For each length of a start of the secret, that of the longest shorter start with which it ends. */
  fallback: Uint16Array;
}

/** Stars out a connector's secrets where a server sends them back. Lengths stay the same. */
export class Mask {
  private readonly secrets: Secret[];

  constructor(headers: Record<string, string>) {
    this.secrets = Object.entries(headers)
      .filter(([name]) => !PLAIN_HEADER.test(name))
      .flatMap(([, value]) => secretsIn(value))
      .filter((secret) => secret.length >= MIN_SECRET_CHARS)
      .map(secretOf);
  }

  text(text: string): string {
    const bytes = Buffer.from(text, "latin1");
    this.cover(bytes);
    return bytes.toString("latin1");
  }

  /** Holds back only what could be the start of a secret, so that a live response stays live. */
  stream(): Transform {
    let held = Buffer.alloc(0);
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const bytes = Buffer.concat([held, chunk]);
        const cut = bytes.length - this.cover(bytes);
        held = Buffer.from(bytes.subarray(cut));
        done(null, bytes.subarray(0, cut));
      },
      flush: (done) => done(null, held),
    });
  }

  /** Stars out each secret in place, and says how many of the last bytes could be the start of one. */
  private cover(bytes: Buffer): number {
    return Math.max(0, ...this.secrets.map((secret) => coverOne(bytes, secret)));
  }
}

/** A value without its scheme, and for Basic the password too. */
function secretsIn(value: string): string[] {
  const [, scheme = "", credential = value] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  if (scheme.toLowerCase() !== "basic") return [credential];
  const [user = "", ...password] = Buffer.from(credential, "base64").toString("latin1").split(":");
  return [credential, password.join(":") || user];
}

function secretOf(text: string): Secret {
  const secret = { bytes: Buffer.from(text, "latin1"), fallback: new Uint16Array(text.length + 1) };
  for (let length = 1; length < text.length; length++)
    secret.fallback[length + 1] = advance(secret, secret.fallback[length] as number, secret.bytes[length]);
  return secret;
}

/** Knuth, Morris and Pratt's search. `indexOf` can take the product of the two lengths, and a tenant may choose both texts. */
function coverOne(bytes: Buffer, secret: Secret): number {
  let matched = 0;
  for (let at = 0; at < bytes.length; at++) {
    matched = advance(secret, matched, bytes[at]);
    if (matched < secret.bytes.length) continue;
    bytes.fill("*", at + 1 - matched, at + 1);
    matched = 0;
  }
  return matched;
}

function advance({ bytes, fallback }: Secret, matched: number, byte: number | undefined): number {
  let length = matched;
  while (length > 0 && bytes[length] !== byte) length = fallback[length] as number;
  return bytes[length] === byte ? length + 1 : 0;
}
