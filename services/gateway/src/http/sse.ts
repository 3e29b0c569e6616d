import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import type { FastifyReply } from "fastify";
import type { EventFeed } from "../access/event-feed.ts";
import { type Holding, whileOpen } from "./app.ts";

/** What `EventSource` waits before it reconnects. */
const RECONNECT_MS = 1000;
/** A client that takes nothing for this many keep-alive intervals is dropped. It can resume from its last event. */
const STALLED_BEATS = 2;

/** Sends events as fast as the client takes them. What it has not taken stays in the log, not in memory. */
export async function sendEventStream(
  reply: FastifyReply,
  { closing, keepAliveMs }: Holding,
  feed: EventFeed,
  after: number,
): Promise<void> {
  const { raw: response, log } = reply;
  const ending = whileOpen(reply, closing);
  const events = await feed.follow(after, ending);

  reply.hijack();
  response.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    "content-type": "text/event-stream",
    "cache-control": "no-cache, no-store, no-transform",
    "x-accel-buffering": "no",
    connection: "close",
  });
  response.write(`: connected\nretry: ${RECONNECT_MS}\n\n`);

  const keepAlive = setInterval(() => response.writableNeedDrain || response.write(": keep-alive\n\n"), keepAliveMs);
  try {
    for await (const event of events) {
      if (response.write(`id: ${event.cursor}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)) continue;
      const stall = setTimeout(() => ending.abort(), STALLED_BEATS * keepAliveMs);
      await once(response, "drain", { signal: ending.signal }).finally(() => clearTimeout(stall));
    }
    response.end();
  } catch (error) {
    log.debug({ err: error }, "dropped an event stream");
    response.destroy();
  } finally {
    clearInterval(keepAlive);
    ending.abort();
  }
}
