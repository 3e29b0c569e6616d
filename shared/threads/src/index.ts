export { offload } from "./offload.ts";
export { Pace } from "./pace.ts";
