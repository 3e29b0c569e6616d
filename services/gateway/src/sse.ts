import { once } from "node:events";
import type { OutgoingHttpHeaders } from "node:http";
import { type BelayEvent, hasCode, type LogScope } from "@belay/protocol";
import type { FastifyReply } from "fastify";
import { type Layers, whileOpen } from "./app.ts";

/** What `EventSource` waits before it reconnects. */
const RECONNECT_MS = 1000;
/** A client that takes nothing for this many keep-alive intervals is dropped. It can resume from its last event. */
const STALLED_BEATS = 2;
/** `OpenStreams` tells of revocations at once. Asking at this many intervals as well covers a notice that was lost. */
const RECHECK_BEATS = 2;

export interface EventFeed {
  scope: LogScope;
  events(signal: AbortSignal): AsyncIterable<BelayEvent>;
  /** Throws once the caller may no longer read. */
  recheck(): Promise<unknown>;
}

/** Sends events as fast as the client takes them. What it has not taken stays in the log, not in memory. */
export async function sendEventStream(reply: FastifyReply, layers: Layers, feed: EventFeed): Promise<void> {
  const { raw: response, log, request } = reply;
  const { caller } = request;
  const ending = whileOpen(reply, layers.closing);
  const end = (): void => ending.abort();
  let verdict: Promise<unknown> | undefined;
  const doubt = (): void => {
    verdict = Promise.all([verdict, feed.recheck().catch(end)]).then(() => undefined);
  };
  const leave = await layers.streams.add({ caller, scope: feed.scope, doubt });
  // A revocation between the request's own check and this point would have gone unheard.
  if (caller.id) doubt();

  reply.hijack();
  response.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    "content-type": "text/event-stream",
    "cache-control": "no-cache, no-store, no-transform",
    "x-accel-buffering": "no",
    connection: "close",
  });
  response.write(`: connected\nretry: ${RECONNECT_MS}\n\n`);

  const { keepAliveMs } = layers;
  const keepAlive = setInterval(() => response.writableNeedDrain || response.write(": keep-alive\n\n"), keepAliveMs);
  const recheck = setInterval(() => {
    feed.recheck().catch((error: unknown) => hasCode(error, "unavailable") || end());
  }, RECHECK_BEATS * keepAliveMs);
  const expiry = caller.expiresAt ? callAt(Date.parse(caller.expiresAt), end) : undefined;
  try {
    for await (const event of feed.events(ending.signal)) {
      await verdict;
      if (ending.signal.aborted) break;
      if (response.write(`id: ${event.cursor}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)) continue;
      const stall = setTimeout(end, STALLED_BEATS * keepAliveMs);
      await once(response, "drain", { signal: ending.signal }).finally(() => clearTimeout(stall));
    }
    response.end();
  } catch (error) {
    log.debug({ err: error }, "dropped an event stream");
    response.destroy();
  } finally {
    for (const timer of [keepAlive, recheck, expiry]) clearTimeout(timer);
    leave();
  }
}

/** A timer holds 24 days at most. Being early only makes the client reconnect. */
function callAt(timeMs: number, action: () => void): NodeJS.Timeout {
  return setTimeout(action, Math.min(timeMs - Date.now(), 2 ** 31 - 1));
}
