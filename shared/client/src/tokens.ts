import type { IssuedToken, NewToken } from "@belay/protocol";
import type { z } from "zod";
import { type Http, route } from "./http.ts";

export class Tokens {
  constructor(private readonly http: Http) {}

  create(json: z.input<typeof NewToken>): Promise<IssuedToken> {
    return this.http.json("POST", "/v1/tokens", { json });
  }

  revoke(id: string): Promise<void> {
    return this.http.json("DELETE", route`/v1/tokens/${id}`);
  }
}
