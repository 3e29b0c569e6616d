import type { Session, Store } from "@belay/protocol";

/** A session's place among the runs that its tenant may have at once. Without a tenant, its turn has always come. */
export class RunTurn {
  private state: "unknown" | "running" | "left" = "unknown";

  constructor(
    private readonly store: Store,
    private readonly session: Session,
  ) {}

  /** Resolves to whether its turn has come. If not, the store wakes the session when it has. */
  async join(): Promise<boolean> {
    if (!this.session.tenantId || this.state === "running") return true;
    const { waiting } = await this.store.joinRuns({ sessionId: this.session.id });
    this.state = waiting ? "unknown" : "running";
    return !waiting;
  }

  /** Also gives up a place that another replica took for the session. */
  async leave(): Promise<void> {
    if (this.session.tenantId && this.state !== "left") await this.store.leaveRuns({ sessionId: this.session.id });
    this.state = "left";
  }
}
