import { newId, type ServiceName, validate } from "@belay/protocol";
import { z } from "zod";
import { type Bus, connectBus } from "./bus.ts";
import { createLogger } from "./logger.ts";
import { announce, type Status } from "./presence.ts";

export type Environment = Record<string, string | undefined>;

export const CommonSettings = z.object({
  BELAY_NATS_URL: z
    .string("must be set, such as nats://user:password@localhost:4222")
    .describe("The address of NATS, with its credentials. Separate the servers of a cluster with commas."),
  BELAY_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info").describe("How much is logged."),
});

export interface Started {
  status(): Status;
  /** Finishes or hands over the work in hand. The bus stays open until this resolves. */
  stop(): Promise<void>;
}

export interface ServiceContext<Settings> {
  bus: Bus;
  /** This boot's instance id. */
  id: string;
  settings: Settings;
  environment: Environment;
}

export interface Service<Settings extends z.ZodType = z.ZodType> {
  name: ServiceName;
  /** The environment variables that the service reads, beside `CommonSettings`. */
  settings: Settings;
  start(context: ServiceContext<z.output<Settings>>): Promise<Started>;
}

export function defineService<Settings extends z.ZodType>(service: Service<Settings>): Service<Settings> {
  return service;
}

export interface RunningService extends Started {
  id: string;
}

/** Validates the settings, connects, starts the service and announces it. A variable that is empty counts as unset. */
export async function startService(service: Service, variables: Environment): Promise<RunningService> {
  const environment = Object.fromEntries(
    Object.entries(variables)
      .map(([name, value]) => [name, value?.trim()])
      .filter(([, value]) => value),
  );
  const context = `the ${service.name} service's environment`;
  const common = validate(CommonSettings, environment, context);
  const settings = validate(service.settings, environment, context);
  const id = newId(service.name.replace("-", ""));
  const log = createLogger(service.name, common.BELAY_LOG_LEVEL);
  const bus = await connectBus({ servers: common.BELAY_NATS_URL.split(/\s*,\s*/), name: id, log });
  try {
    const started = await service.start({ bus, id, settings, environment });
    const leave = announce(bus, service.name, id, () => started.status());
    await bus.connection.flush();
    log.info({ id }, "ready");
    return {
      id,
      status: () => started.status(),
      stop: async () => {
        await started.stop();
        await leave();
        await bus.close();
      },
    };
  } catch (error) {
    await bus.close();
    throw error;
  }
}
