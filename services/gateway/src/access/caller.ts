import { BelayError, type Store, SUBSCRIBER_TOKEN_PREFIX, type Subscriber, type Token } from "@belay/protocol";
import { isSameSecret, type UrlSigner } from "./url-signer.ts";

/** Who is calling. */
export interface Caller {
  kind: "nobody" | "admin" | "actor" | "subscriber";
  /** The id of the token or of the subscriber. */
  id?: string;
  /** Without one, the store applies no grants. */
  actor?: string;
  /** The only session that the token reaches. */
  sessionId?: string;
  readOnly: boolean;
  expiresAt?: string;
  subscriber?: Subscriber;
  /** Throws if the token has since expired or been revoked. */
  verify?(): Promise<unknown>;
}

export const NOBODY: Caller = { kind: "nobody", readOnly: true };
const ADMIN: Caller = { kind: "admin", readOnly: false };

/** Finds the caller behind a credential, or throws `unauthenticated`. */
export class Authenticator {
  constructor(
    private readonly store: Pick<Store, "authenticate" | "authenticateSubscriber">,
    private readonly adminToken: string,
    private readonly signer: UrlSigner,
  ) {}

  async byToken(token: string | undefined): Promise<Caller> {
    if (!token) throw new BelayError("unauthenticated", "send a token, as `Authorization: Bearer <token>`");
    if (isSameSecret(token, this.adminToken)) return ADMIN;
    if (!token.startsWith(SUBSCRIBER_TOKEN_PREFIX)) return this.callerOf(await this.store.authenticate({ token }));
    const verify = (): Promise<Subscriber> => this.store.authenticateSubscriber({ token });
    const subscriber = await verify();
    return { kind: "subscriber", id: subscriber.id, readOnly: true, subscriber, verify };
  }

  async bySignature(address: string, signature: string): Promise<Caller> {
    const tokenId = this.signer.verify(address, signature);
    return tokenId ? this.callerOf(await this.store.authenticate({ tokenId })) : ADMIN;
  }

  private callerOf({ id, actor, sessionId, readOnly, expiresAt }: Token): Caller {
    return {
      ...{ kind: "actor", id, actor, readOnly },
      sessionId: sessionId ?? undefined,
      expiresAt: expiresAt ?? undefined,
      verify: () => this.store.authenticate({ tokenId: id }),
    };
  }
}
