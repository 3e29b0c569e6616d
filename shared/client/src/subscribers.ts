import type { Http } from "./http.ts";

export class Subscribers {
  constructor(readonly http: Http) {}
}
