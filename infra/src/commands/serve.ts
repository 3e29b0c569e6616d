import { messageOf, ServiceName } from "@belay/protocol";
import { Argument, type Command } from "commander";
import { services } from "../services.ts";
import { aborted, interruption } from "../signals.ts";
import type { ServiceReport } from "../stack/daemon.ts";

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("run one service, configured by environment variables")
    .addArgument(new Argument("<service>").choices(ServiceName.options))
    .action(async (name: ServiceName) => {
      const { startService } = await import("@belay/bus");
      const service = await startService(await services[name](), process.env).catch(async (error: unknown) => {
        await report({ error: `the ${name} service cannot start: ${messageOf(error)}` });
        throw error;
      });
      const interrupted = interruption();
      await report("ready");
      await aborted(interrupted);
      await service.stop();
      process.exit(0);
    });
}

/** Under `belay up` there is a supervisor to tell, once. */
async function report(message: ServiceReport): Promise<void> {
  if (!process.send) return;
  await new Promise((resolve) => process.send?.(message, undefined, undefined, resolve));
  process.channel?.unref();
}
