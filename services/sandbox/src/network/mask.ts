import { Transform } from "node:stream";
import { Needle } from "@belay/protocol";

/** Anything shorter would match by chance, and spoil what it matched. */
const MIN_SECRET_CHARS = 8;
const PLAIN_HEADER = /^(accept.*|content-type|user-agent|.*version)$/i;

/** Stars out a connector's secrets where a server sends them back. Lengths stay the same. */
export class Mask {
  private readonly secrets: Needle[];

  constructor(headers: Record<string, string>) {
    this.secrets = Object.entries(headers)
      .filter(([name]) => !PLAIN_HEADER.test(name))
      .flatMap(([, value]) => secretsIn(value))
      .filter((secret) => secret.length >= MIN_SECRET_CHARS)
      .map((secret) => new Needle(secret));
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

function coverOne(bytes: Buffer, secret: Needle): number {
  let matched = 0;
  for (let at = 0; at < bytes.length; at++) {
    matched = secret.advance(matched, bytes[at] as number);
    if (matched < secret.text.length) continue;
    bytes.fill("*", at + 1 - matched, at + 1);
    matched = 0;
  }
  return matched;
}
