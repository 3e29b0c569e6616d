import { z } from "zod";
import { limits } from "./limits.ts";
import { text } from "./values.ts";

export const NetworkSettings = z.strictObject({ allow: z.array(text(260)).max(1000) });
export type NetworkSettings = z.infer<typeof NetworkSettings>;

export const SandboxSettings = z.strictObject({
  image: text(512).optional(),
  setup: text(limits.commandChars).optional(),
  memoryMb: z.number().int().min(16).optional(),
  cpus: z.number().positive().optional(),
  pids: z.number().int().min(8).optional(),
  diskMb: z.number().int().positive().optional(),
});
export type SandboxSettings = z.infer<typeof SandboxSettings>;
