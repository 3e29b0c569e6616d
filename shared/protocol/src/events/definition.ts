import type { z } from "zod";
import type { Channel } from "../subjects.ts";

export interface EventDefinition<Data extends z.ZodType = z.ZodType> {
  channel: Channel;
  description: string;
  data: Data;
}

export function event<Data extends z.ZodType>(
  channel: Channel,
  description: string,
  data: Data,
): EventDefinition<Data> {
  return { channel, description, data };
}
