import { type ByteSource, ContentWriter, chunkContent } from "@belay/content";
import { Access, BelayError, type Content, type GuardSettings, type Line, limits, type Store } from "@belay/protocol";
import { Pace } from "@belay/threads";

/** Less than the day for which the store keeps content that no commit refers to. */
const MAX_UPLOAD_MS = 12 * 3_600_000;

export interface Destination {
  workspaceId: string;
  /** The upload is made as this session's actor, and goes to its draft if it has one. */
  sessionId?: string;
  actor?: string;
}

/** Stores content for a commit to come. The store judges that commit; this only stops early what it is sure to refuse. */
export class Upload {
  private readonly deadline = Date.now() + MAX_UPLOAD_MS;
  /** The holes of a sparse file are hashed with no wait for the network or the store. */
  private readonly pace = new Pace();

  private constructor(
    private readonly writer: ContentWriter,
    private readonly access: Access,
    private readonly line: Line,
    private readonly guards: GuardSettings,
  ) {}

  static async open(store: Store, { workspaceId, sessionId, actor }: Destination): Promise<Upload> {
    const session = sessionId ? await store.getSession({ sessionId, actor }) : undefined;
    const author = session?.actor ?? actor;
    if (author) await store.getWorkspace({ workspaceId, actor: author });
    const { permissions, settings } = await store.getWorkspace({ workspaceId });
    const writer = new ContentWriter(store, { workspaceId, sessionId });
    return new Upload(writer, Access.of(permissions, author), session?.draft ? "draft" : "head", settings.guards ?? {});
  }

  mayWrite(path: string): boolean {
    return this.access.mayWrite(path, this.line);
  }

  checkSize(path: string, size: number): void {
    const limit = Math.min(this.guards.maxFileBytes ?? limits.fileBytes, limits.fileBytes);
    if (size <= limit) return;
    const message = `${size} bytes is over the limit of ${limit}`;
    throw new BelayError(
      limit < limits.fileBytes ? "rejected" : "too_large",
      `nothing was changed: ${path}: ${message}`,
      {
        reasons: [{ path, code: "file_too_large", message }],
      },
    );
  }

  /** Content that may not be written is only named, which is enough if the file turns out to be unchanged. */
  write(path: string, bytes: ByteSource): Promise<Content> {
    const source = this.bounded(path, bytes);
    return this.mayWrite(path) ? this.writer.write(source) : chunkContent(source, () => {});
  }

  finish(): Promise<void> {
    this.checkTime();
    return this.writer.flush();
  }

  private async *bounded(path: string, bytes: ByteSource): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      this.checkSize(path, size);
      this.checkTime();
      if (this.pace.due) await this.pace.rest();
      yield chunk;
    }
  }

  private checkTime(): void {
    if (Date.now() > this.deadline)
      throw new BelayError("too_large", `an upload may take ${MAX_UPLOAD_MS / 3_600_000} hours; send it in parts`);
  }
}
