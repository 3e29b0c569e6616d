import type { Identity, IssuedToken, NewToken, Page, Token, TokenQuery } from "@belay/protocol";
import type { z } from "zod";
import { type Http, route } from "./http.ts";

export class Tokens {
  constructor(private readonly http: Http) {}

  create(json: z.input<typeof NewToken>): Promise<IssuedToken> {
    return this.http.json("POST", "/v1/tokens", { json });
  }

  list(query?: z.input<typeof TokenQuery>): Promise<Page<Token>> {
    return this.http.json("GET", "/v1/tokens", { query });
  }

  /** What this client's own token is good for. */
  self(): Promise<Identity> {
    return this.http.json("GET", "/v1/me");
  }

  revoke(id: string): Promise<void> {
    return this.http.json("DELETE", route`/v1/tokens/${id}`);
  }
}
