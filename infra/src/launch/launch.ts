#!/usr/bin/env node
import "./node-version.ts";
import { loadBundle } from "./bundle.ts";

/** These load a service. One that is missing here works as well, but starts later. */
const WITH_SERVICES = ["serve", "doctor", "backup", "restore", "verify", "blobs", "migrate"];

const extent = WITH_SERVICES.includes(process.argv[2] ?? "") ? "services" : "command";
await loadBundle(new URL(".", import.meta.url), extent).command.main();
