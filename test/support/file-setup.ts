import { afterAll } from "vitest";
import { switchOffAsyncContexts } from "./async-contexts.ts";
import { removeDirectories } from "./scratch.ts";

// Most files then go before they have reached the disk. Registered first, this runs after the file's own hooks.
afterAll(removeDirectories);
afterAll(switchOffAsyncContexts);
