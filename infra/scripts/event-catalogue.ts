// Writes the catalogue in docs/events.md, and docs/events.schema.json, from the protocol.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { brokenPromises, eventSchema, withCatalogue } from "./event-schemas.ts";

const [PAGE, SCHEMA] = ["docs/events.md", "docs/events.schema.json"];

const schema = eventSchema();
const broken = existsSync(SCHEMA) ? brokenPromises(JSON.parse(readFileSync(SCHEMA, "utf8")), schema) : [];
if (broken.length > 0) {
  console.error(`Events may only grow within a v, but:\n  ${broken.join("\n  ")}`);
  console.error(`If these were never released, delete ${SCHEMA} and run this again.`);
  process.exit(1);
}
writeFileSync(SCHEMA, JSON.stringify(schema));
execFileSync("biome", ["format", "--write", SCHEMA]);
writeFileSync(PAGE, withCatalogue(readFileSync(PAGE, "utf8")));
