import { setTimeout as sleep } from "node:timers/promises";
import { SERVICES } from "./installation.ts";
import { streamLeader } from "./nats-nodes.ts";
import { seeded } from "./random.ts";

/** Leases, job deliveries and presence all lapse at about 4 s. Freezes and stalls fall on both sides of that. */
const FREEZE_MS = [500, 7000];
const OUTAGE_MS = [0, 2000];
/** What the plan allows for a process to start again, before it is chosen for another fault. */
const RECOVERY_MS = 3000;

const KINDS = {
  kill: { lasts: OUTAGE_MS, begin: (member) => member.kill(), end: (member) => member.start() },
  stop: { lasts: OUTAGE_MS, begin: (member) => member.stop(), end: (member) => member.start() },
  pause: { lasts: FREEZE_MS, begin: (member) => member.signal("SIGSTOP"), end: (member) => member.signal("SIGCONT") },
  cut: { lasts: OUTAGE_MS, begin: onLinks("cut"), end: onLinks("mend") },
  stall: { lasts: FREEZE_MS, begin: onLinks("stall"), end: onLinks("mend") },
};

function onLinks(...actions) {
  return (member, link) => {
    for (const action of actions) for (const each of member.links[link]) each[action]();
  };
}

/** Every fault that there is. A plan deals whole shuffled decks, so even a short one leaves nothing out. */
export const DECK = [
  ...[...SERVICES, "nats", "postgres"].flatMap((role) => ["kill", "pause"].map((kind) => ({ kind, role }))),
  ...SERVICES.map((role) => ({ kind: "stop", role })),
  ...[...SERVICES.map((role) => [role, "nats"]), ["store", "postgres"], ["gateway", "clients"]].flatMap(
    ([role, link]) => ["cut", "stall"].map((kind) => ({ kind, role, link })),
  ),
];

/** The seed fixes what happens to whom, when and for how long. Faults overlap, on both replicas of a service too. */
export function planFaults({ seed, count, meanGapMs }, installation) {
  const random = seeded(`${seed}:faults`);
  const busyUntil = new Map();
  const plan = [];
  for (let at = 0, deck = []; plan.length < count; at += random.between(0, 2 * meanGapMs)) {
    if (deck.length === 0) deck = random.shuffled(DECK);
    const freeIn = ({ role }) => installation.withRole(role).filter((member) => at >= (busyUntil.get(member) ?? 0));
    const index = deck.findIndex((card) => freeIn(card).length > 0);
    if (index < 0) continue;
    const [card] = deck.splice(index, 1);
    const fault = { ...card, at, member: random.pick(freeIn(card)), ms: random.between(...KINDS[card.kind].lasts) };
    busyUntil.set(fault.member, at + fault.ms + RECOVERY_MS);
    plan.push(fault);
  }
  return plan;
}

/** Resolves once every fault has been inflicted and has ended. One that finds its target still recovering waits for it. */
export async function inflict(plan, note) {
  const turns = new Map();
  for (const { kind, member, link, at, ms } of plan) {
    const turn = Promise.all([turns.get(member), sleep(at)]).then(async () => {
      note(`${kind} ${member.name}${link ? ` to ${link}` : ""} for ${ms} ms`);
      await KINDS[kind].begin(member, link);
      await sleep(ms);
      await KINDS[kind].end(member, link);
    });
    turns.set(member, turn);
  }
  const failure = (await Promise.allSettled(turns.values())).find(({ reason }) => reason);
  if (failure) throw failure.reason;
}

/** Kills the stream's leader, and leaves it dead until the other two have carried work forward without it. */
export async function killLeaders(installation, count, { note, progress }) {
  for (let kills = 0; kills < count; kills++) {
    await eventually("something to lose", progress);
    const leader = await eventually("a leader with two current replicas", () =>
      streamLeader(installation.withRole("nats")),
    );
    note(`kill ${leader.name}, the leader`);
    await leader.kill();
    const before = progress();
    await eventually("answers from a cluster of two", () => progress() >= before + 5);
    await leader.start();
  }
}

/** Polls until `probe` gives something. Its errors count as nothing until the time is up. */
export async function eventually(what, probe, patienceMs = 120_000) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(50)) {
    const [{ value, reason }] = await Promise.allSettled([(async () => probe())()]);
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`, { cause: reason });
  }
}
