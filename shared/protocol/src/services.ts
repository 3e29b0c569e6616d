import { z } from "zod";
import { repeatable } from "./operation.ts";
import { Id, Nothing } from "./values.ts";

export const ServiceName = z.enum(["store", "sandbox", "bash-tool", "agent", "gateway"]);
export type ServiceName = z.infer<typeof ServiceName>;

/** One live process of a service. */
export const Instance = z.object({
  name: ServiceName,
  /** New at every boot. */
  id: Id,
  host: z.string(),
  pid: z.number(),
  /** Work in hand: calls, commands, sessions or requests, by service. */
  load: z.number(),
  capacity: z.number().optional(),
  details: z.record(z.string(), z.unknown()).optional(),
});
export type Instance = z.infer<typeof Instance>;

/** Each instance serves these under its own id. */
export const monitorOperations = {
  readMetrics: repeatable("monitor.metrics", Nothing, z.array(z.custom<object>())),
};
