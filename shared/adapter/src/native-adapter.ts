import { BelayError, DEFAULT_AGENT_CONFIG, messageOf, validate } from "@belay/protocol";
import { z } from "zod";
import type { NativeDriver, NativeDriverFactory } from "./native.ts";
import { runEvents } from "./run-events.ts";
import type { Capabilities, Health, RunHandle, RuntimeAdapter, RuntimeEvent, StartOptions } from "./runtime.ts";

/** Hosts are promised an answer within 2 s, and timers fire late. */
const HEALTH_TIMEOUT_MS = 1900;

const SavedSession = z.object({ sessionKey: z.string(), sessionId: z.string().nullish() });

/** A `RuntimeAdapter` over any driver. With `gatewayDriver`, it runs a host's agents on Belay. */
export class NativeAdapter implements RuntimeAdapter {
  readonly id = "clawboo-native";
  readonly participantKind = "agent";
  private readonly drivers = new Map<string, NativeDriver>();
  private readonly nativeIds = new Map<string, string>();

  constructor(
    private readonly driverFactory: NativeDriverFactory,
    private readonly healthCheck: () => Promise<Health> | Health = () => ({ ok: true }),
  ) {}

  readonly sessionCodec: RuntimeAdapter["sessionCodec"] = {
    serialize: async ({ sessionKey, runId }) =>
      JSON.stringify({ sessionKey, sessionId: this.nativeIds.get(sessionKey) ?? runId }),
    restore: async (blob) => {
      const { sessionKey, sessionId = null } = validate(SavedSession, parseJson(blob), "sessionCodec.restore");
      return { adapterId: this.id, sessionKey, runId: sessionId };
    },
  };

  capabilities(): Capabilities {
    return {
      streaming: true,
      mcp: true,
      worktrees: true,
      resume: true,
      toolApproval: true,
      steerable: true,
      models: [DEFAULT_AGENT_CONFIG.primaryModel],
      contextWindowTokens: 200_000,
      runtimeClass: "native",
      nativeHome: { scope: "per-identity", persist: true },
      nativeSkills: "none",
      nativeMemory: "preserve",
      nativeChannels: "none",
      nativeScheduler: false,
    };
  }

  async health(): Promise<Health> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const overdue = new Promise<Health>((resolve) => {
      timer = setTimeout(resolve, HEALTH_TIMEOUT_MS, { ok: false, message: "the health check timed out" });
    });
    try {
      return await Promise.race([this.healthCheck(), overdue]);
    } catch (error) {
      return { ok: false, message: messageOf(error) };
    } finally {
      clearTimeout(timer);
    }
  }

  async start(_task: unknown, options: StartOptions): Promise<RunHandle> {
    const { sessionKey } = options;
    const [driver, before] = [this.driverFactory(options), this.drivers.get(sessionKey)];
    this.drivers.set(sessionKey, driver);
    try {
      await driver.start();
    } catch (error) {
      // The key's earlier run may still be going, and must stay within reach of `abort`.
      if (this.drivers.get(sessionKey) === driver) {
        if (before) this.drivers.set(sessionKey, before);
        else this.drivers.delete(sessionKey);
      }
      throw error;
    }
    return { adapterId: this.id, sessionKey, runId: null };
  }

  events(run: RunHandle): AsyncIterable<RuntimeEvent> {
    const driver = this.drivers.get(run.sessionKey);
    return driver ? runEvents(driver, run, (id) => this.nativeIds.set(run.sessionKey, id)) : nothing();
  }

  async abort(run: RunHandle): Promise<void> {
    await this.drivers.get(run.sessionKey)?.abort();
  }

  async setModel(run: RunHandle, model: string): Promise<void> {
    await this.drivers.get(run.sessionKey)?.setModel(model);
  }

  async writeContext(run: RunHandle, key: string, value: string): Promise<void> {
    await this.drivers.get(run.sessionKey)?.writeContext(key, value);
  }
}

async function* nothing(): AsyncGenerator<never> {}

function parseJson(blob: string): unknown {
  try {
    return JSON.parse(blob);
  } catch {
    throw new BelayError("invalid_request", "sessionCodec.restore: this is not what sessionCodec.serialize gave");
  }
}
