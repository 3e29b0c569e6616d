import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import { Chore } from "@belay/bus";
import { type BelayEvent, hasCode } from "@belay/protocol";
import type { FastifyReply } from "fastify";

const KEEP_ALIVE_MS = 15_000;
const RECHECK_MS = 2000;
/** A client that takes nothing for this long is dropped. It can resume from its last event. */
const STALL_MS = 30_000;

export interface EventFeed {
  events(signal: AbortSignal): AsyncIterable<BelayEvent>;
  /** Throws once the caller may no longer read. */
  recheck(): Promise<unknown>;
  closing: AbortSignal;
}

export async function sendEventStream(reply: FastifyReply, feed: EventFeed): Promise<void> {
  const { raw: response, log } = reply.hijack();
  const ended = new AbortController();
  const end = (): void => ended.abort();
  response.on("close", end);
  feed.closing.addEventListener("abort", end);
  if (response.destroyed || feed.closing.aborted) end();

  response.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    "content-type": "text/event-stream",
    "cache-control": "no-cache, no-transform",
    "x-accel-buffering": "no",
    connection: "close",
  });
  response.write(": connected\n\n");
  const keepAlive = setInterval(() => response.write(": keep-alive\n\n"), KEEP_ALIVE_MS);
  const guard = new Chore({ name: "rechecking a stream", intervalMs: RECHECK_MS, log, signal: ended.signal }, () =>
    feed.recheck().catch((error: unknown) => hasCode(error, "unavailable") || end()),
  );
  try {
    for await (const event of feed.events(ended.signal)) {
      if (ended.signal.aborted) break;
      if (!response.write(`id: ${event.cursor}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`))
        await once(response, "drain", { signal: AbortSignal.any([ended.signal, AbortSignal.timeout(STALL_MS)]) });
    }
    response.end();
  } catch (error) {
    log.debug({ err: error }, "dropped an event stream");
    response.destroy();
  } finally {
    clearInterval(keepAlive);
    feed.closing.removeEventListener("abort", end);
    await guard.stop();
  }
}
