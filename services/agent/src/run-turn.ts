import type { Session, Store } from "@belay/protocol";

/** A session asks again sooner the nearer it is to the front. */
const ASK_AGAIN_MS = { perPlace: 50, longest: 10_000 };

/** A session's place among the runs that its tenant may have at once. Without a tenant, its turn has always come. */
export class RunTurn {
  private state: "unknown" | "running" | "left" = "unknown";

  constructor(
    private readonly store: Store,
    private readonly session: Session,
  ) {}

  /** Resolves to how long to wait before asking again, or to 0 once its turn has come. */
  async join(): Promise<number> {
    if (!this.session.tenantId || this.state === "running") return 0;
    const { ahead } = await this.store.joinRuns({ sessionId: this.session.id });
    this.state = ahead === 0 ? "running" : "unknown";
    return Math.min(ahead * ASK_AGAIN_MS.perPlace, ASK_AGAIN_MS.longest);
  }

  /** Also gives up a place that another replica took for the session. */
  async leave(): Promise<void> {
    if (this.session.tenantId && this.state !== "left") await this.store.leaveRuns({ sessionId: this.session.id });
    this.state = "left";
  }
}
