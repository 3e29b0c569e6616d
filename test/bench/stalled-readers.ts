// What clients that stop reading cost the gateway: `npm run build && npx tsx test/bench/stalled-readers.ts`.
import { once } from "node:events";
import { get } from "node:http";
import { atEnd, cleanUp, many, up } from "./rig.ts";

const [READERS, COMMANDS] = [50, 200];
/** Both streams fill what an execution carries, and JSON makes each byte six. */
const NOISY = "head -c 65000 /dev/zero | tr '\\0' '\\1' | tee /dev/stderr";

try {
  const stack = await up({ env: { BELAY_KEEP_ALIVE_SECONDS: "3600" } });
  const sessionId = await stack.session(await stack.workspace());
  const headers = { authorization: `Bearer ${stack.token}`, accept: "text/event-stream" };
  const report = async (what) => console.log(`${what}: gateway ${(await stack.memory()).gateway.toFixed(0)} MB`);
  const make = (count) => many(count, 1, () => stack.exec(sessionId, NOISY));

  await make(COMMANDS / 4);
  await report("no readers");
  await many(READERS, 1, async () => {
    const request = get(`${stack.url}/v1/sessions/${sessionId}/events`, { headers, agent: false });
    (await once(request, "response"))[0].pause().on("error", () => {});
    atEnd(() => request.destroy());
  });
  for (let made = 0; made < COMMANDS; ) {
    await make(COMMANDS / 4);
    made += COMMANDS / 4;
    await report(`${READERS} stalled readers, ${made} commands behind`);
  }
} finally {
  await cleanUp();
}
