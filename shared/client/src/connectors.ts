import type { Http } from "./http.ts";

export class Connectors {
  constructor(readonly http: Http) {}
}
