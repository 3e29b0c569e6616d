import { createHmac, hkdfSync } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";

const KEY_BYTES = 32;

/** Signs and seals with keys that every replica derives alike from the installation's secret. */
export class Keys {
  private readonly signing: Uint8Array;
  private readonly sealing: Uint8Array;

  constructor(secretKey: string) {
    const derive = (purpose: string): Uint8Array =>
      new Uint8Array(hkdfSync("sha256", secretKey, "", `belay gateway ${purpose}`, KEY_BYTES));
    this.signing = derive("signing");
    this.sealing = derive("sealing");
  }

  /** The same for equal values, and no help in guessing them. */
  sign(purpose: string, ...values: unknown[]): string {
    return createHmac("sha256", this.signing)
      .update(JSON.stringify([purpose, ...values]))
      .digest("base64url");
  }

  seal(value: unknown): Promise<string> {
    return new CompactEncrypt(Buffer.from(JSON.stringify(value)))
      .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
      .encrypt(this.sealing);
  }

  async unseal<T>(sealed: string): Promise<T> {
    const { plaintext } = await compactDecrypt(sealed, this.sealing);
    return JSON.parse(Buffer.from(plaintext).toString());
  }
}
