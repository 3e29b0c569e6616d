import { interleaved, row, show, timed, verdict } from "./measure.ts";
import { directory, many, up } from "./rig.ts";

const SLOTS = 4;
const SESSIONS = 4 * SLOTS;
/** Enough that the figure is sustained throughput, and not the first burst, in which all sessions start at once. */
const COMMANDS_EACH = 15;

export async function workers() {
  const fleet = async (count) => {
    const stack = await up({ args: ["--workers", String(count)], env: { BELAY_SANDBOX_SLOTS: String(SLOTS) } });
    const sessions = await many(SESSIONS, 1, async () => stack.session(await stack.workspace()));
    await Promise.all(sessions.map((sessionId) => stack.exec(sessionId, "true")));
    const work = async (sessionId) => many(COMMANDS_EACH, 1, () => stack.exec(sessionId, "sleep 1"));
    return () => timed(() => Promise.all(sessions.map(work)));
  };
  const { one, four } = await interleaved({ one: await fleet(1), four: await fleet(4) }, { rounds: 3 });
  const ratio = one.median / four.median;
  const measure = `${SESSIONS * COMMANDS_EACH} × \`sleep 1\` on four workers of ${SLOTS} slots`;
  row(measure, show(four), `one worker: ${show(one)}`, ratio.toFixed(2), `≥ 3.6: ${verdict(ratio >= 3.6)}`);
}

export async function startUp() {
  const data = directory();
  const start = async (folder) => {
    let stack;
    const elapsed = await timed(async () => (stack = await up({ data: folder })));
    await stack.stop();
    return elapsed;
  };
  const { fresh, again } = await interleaved(
    { fresh: () => start(directory()), again: () => start(data) },
    { rounds: 5, warmUp: 1 },
  );
  row(
    "`belay up` on a new folder, until ready",
    show(fresh),
    `on its own data: ${show(again)}`,
    "",
    `≤ 5 s: ${verdict(fresh.median <= 5000)}`,
  );
}
