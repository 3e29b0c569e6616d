import { Transform } from "node:stream";

/** Anything shorter would match by chance, and spoil what it matched. */
const MIN_SECRET_CHARS = 8;
const PLAIN_HEADER = /^(accept.*|content-type|user-agent|.*version)$/i;

/** Stars out a connector's secrets where a server sends them back. Lengths stay the same. */
export class Mask {
  private readonly secrets: string[];

  constructor(headers: Record<string, string>) {
    this.secrets = Object.entries(headers)
      .filter(([name]) => !PLAIN_HEADER.test(name))
      .flatMap(([, value]) => secretsIn(value))
      .filter((secret) => secret.length >= MIN_SECRET_CHARS);
  }

  text(text: string): string {
    return this.secrets.reduce((masked, secret) => masked.replaceAll(secret, "*".repeat(secret.length)), text);
  }

  /** Holds back only what could be the start of a secret, so that a live response stays live. */
  stream(): Transform {
    let held = "";
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const text = this.text(held + chunk.toString("latin1"));
        const cut = Math.min(text.length, ...this.secrets.map((secret) => startOfPartial(text, secret)));
        held = text.slice(cut);
        done(null, Buffer.from(text.slice(0, cut), "latin1"));
      },
      flush: (done) => done(null, Buffer.from(held, "latin1")),
    });
  }
}

/** A value without its scheme, and for Basic the password too. */
function secretsIn(value: string): string[] {
  const [, scheme = "", credential = value] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  if (scheme.toLowerCase() !== "basic") return [credential];
  const [user = "", ...password] = Buffer.from(credential, "base64").toString("latin1").split(":");
  return [credential, password.join(":") || user];
}

function startOfPartial(text: string, secret: string): number {
  let start = Math.max(0, text.length - secret.length + 1);
  while (!secret.startsWith(text.slice(start))) start++;
  return start;
}
