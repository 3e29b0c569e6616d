import type { Http } from "./http.ts";

export class Team {
  constructor(readonly http: Http) {}
}
