import { afterAll, describe, expect, test } from "vitest";
import { sql } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";
import { stopAll, untilArchived, watchStream } from "./nats-faults.ts";

const model = await startModel();
afterAll(model.close);
const stack = useStack(() => ({ ...model.environment, BELAY_LOG_LEVEL: "silent", BELAY_STREAM_MB: "8" }));

async function restartStore(settings) {
  await stopAll(stack, "store");
  await stack.start("store", settings);
}

describe("trimming", () => {
  const firstCursor = async (stream) => (await stream.state()).first_seq;

  test("leaves what is within retention", async () => {
    const { stream } = await watchStream(stack);
    const session = await stack.session(await stack.workspace());
    const { cursor, time } = await session.until("session.created");
    const retentionMs = 2000;
    await restartStore({ BELAY_STREAM_RETENTION_HOURS: String(retentionMs / 3_600_000) });

    await expect.poll(() => firstCursor(stream)).toBeGreaterThan(cursor);
    expect(Date.now() - Date.parse(time)).toBeGreaterThanOrEqual(retentionMs);
  });

  test("empties an idle stream; its events are still read, and its sessions go on", async () => {
    await restartStore({ BELAY_STREAM_RETENTION_HOURS: "0" });
    const { stream } = await watchStream(stack);
    model.script = [{ bash: "echo hi" }, { text: "First." }, { text: "Second." }];
    const session = await stack.session(await stack.workspace());
    const live = (await session.run("Begin.")).filter(({ type }) => !type.endsWith(".delta"));

    await expect.poll(async () => (await stream.state()).messages).toBe(0);
    expect((await session.events()).slice(-live.length)).toEqual(live);
    expect((await session.run("Go on.")).at(-1).data.summary).toBe("Second.");
  });

  test("stops at a job that is not done", async () => {
    const { stream } = await watchStream(stack);
    const session = await stack.session(await stack.workspace());
    await session.exec(":");
    // A result comes before its job is acknowledged, and until then that job is the one at which trimming stops.
    await expect.poll(async () => (await stream.state()).messages).toBe(0);
    await stopAll(stack, "bash-tool");
    const waiting = session.exec("echo kept");
    const { cursor } = await session.until("execution.requested", ({ data }) => data.command === "echo kept");
    await stack.workspace();
    await untilArchived(stack, stream);

    await expect.poll(() => firstCursor(stream)).toBe(cursor);
    await stack.start("bash-tool");
    expect((await waiting).stdout).toBe("kept\n");
  });

  test("passes a run that waits for an approval, which then goes on", async () => {
    const { stream } = await watchStream(stack);
    model.script = [{ bash: "echo asked" }, { text: "Allowed." }];
    const session = await stack.session(await stack.workspace({ settings: { approval: { default: "ask" } } }));
    await stack.admin.sessions.send(session.id, "Begin.");
    const { approvalId } = (await session.until("approval.requested")).data;
    await untilArchived(stack, stream);

    await expect.poll(async () => (await stream.state()).messages).toBe(0);
    await stack.request("POST", `/v1/approvals/${approvalId}`, { json: { decision: "allow" } });
    expect((await session.until("run.finished")).data.summary).toBe("Allowed.");
  });

  test("stops at what is not archived", async () => {
    const { stream } = await watchStream(stack);
    await expect.poll(async () => (await stream.state()).messages).toBe(0);
    const cursor = await firstCursor(stream);
    await sql(stack.databaseUrl, "alter table archive add constraint stalled check (false) not valid");
    const session = await stack.session(await stack.workspace());
    await session.exec("sleep 0.5");

    expect(await firstCursor(stream)).toBe(cursor);
    await sql(stack.databaseUrl, "alter table archive drop constraint stalled");
    await expect.poll(async () => (await stream.state()).messages).toBe(0);
  });
});
