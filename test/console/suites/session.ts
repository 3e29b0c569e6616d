import { connectBus, Events } from "@belay/bus";
import { newEvent } from "@belay/protocol";
import { storeClient } from "@belay/remotes";
import { expect, onTestFinished, test } from "vitest";
import { stack, textFile } from "../browser.ts";
import { appendRuns } from "../long-session.ts";

const openSession = async (workspace = {}) => {
  const session = await stack.session(await stack.workspace(workspace));
  return { session, page: await stack.open(`/sessions/${session.id}`) };
};

test("with a session's token, live output outlasts a reload and the gateway's restart, and Stop ends it", async () => {
  const session = await stack.session(await stack.workspace());
  const { token } = await stack.admin.tokens.create({ actor: "alice", sessionId: session.id });
  const page = await stack.open("/", { token });
  await page.enter("Command", "printf '1%%\\r\\e[32m%s\\e[0m\\n' $((6 * 7)); sleep 600");
  await page.locator(".output .ansi-fg").waitFor();
  await page.reload();
  await expect.poll(() => page.locator(".output").innerText()).toBe("42");

  await stack.stopGateway();
  await page.shows("Reconnecting…");
  await page.enter("Command", "echo typed in the dark");
  await page.shows("cannot reach Belay");
  await stack.restartGateway();

  await page.button("Stop").click();
  await page.shows("cancelled");
  await page.push("Send again");
  await page.shows("exit 0");
  expect(await page.locator(".output").allInnerTexts()).toEqual(["42", "typed in the dark"]);
  expect((await stack.admin.sessions.executions(session.id)).data).toHaveLength(2);
});

test("a message steers the run, and a denial's reason reaches the model", async () => {
  stack.model.script = [{ bash: "rm notes.txt" }, { text: "I left it." }];
  const { session, page } = await openSession({
    files: { "notes.txt": "keep" },
    settings: { approval: { default: "ask" } },
  });
  await page.button("Agent").click();
  await page.enter("Message", "Tidy up.");
  await page.button("Deny").waitFor();
  await page.enter("Message", "Be careful.");
  await page.shows("Waiting for the agent");
  await page.field("Reason").fill("those are mine");
  await page.button("Deny").click();
  await page.shows("Run finished");

  await page.shows("Denied by the admin: those are mine");
  const told = JSON.stringify(stack.model.calls.at(-1).messages);
  expect(told).toContain("those are mine");
  expect(told).toContain("Be careful.");
  expect(await stack.read(session.workspaceId, "/notes.txt")).toBe("keep");
});

test("a fork has the conversation and the files of the entry that it was made from", async () => {
  stack.model.script = [
    { bash: "echo one > a" },
    { text: "Wrote one." },
    { bash: "echo two > a" },
    { text: "Wrote two." },
  ];
  const { session, page } = await openSession();
  await session.run("First.");
  await session.run("Second.");
  await page.locator(".entry.ending").first().getByRole("button", { name: "Fork from here" }).press("Enter");
  await page.confirm("Fork");
  await page.shows("Forked here from");
  await page.shows("Wrote one.");
  await page.shows("Fork of First.");
  expect(await page.getByText("Wrote two.").count()).toBe(0);
  await page.button("Command").click();
  await page.enter("Command", "echo has $(cat a)");
  await page.shows("has one");
});

test("markup in a name, a file, a command, its output and the model's text stays text", async () => {
  const markup = (id) => `<img src=x id=${id} onerror=alert(1)>`;
  const name = `${markup("name")} %2F#?.md`;
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>`;
  stack.model.script = [
    { bash: `echo '${markup("output")}' | tee -a *.md # \u202e` },
    {
      text: `${markup("model")}\n\n<script>alert(1)</script>\n\n[one](javascript:alert(1)) [two](/#token=x) ![three](${stack.url}/x.png) &copy;`,
    },
  ];
  const session = await stack.session(
    await stack.workspace({ name: markup("workspace"), files: { "a.svg": drawing } }),
  );
  const page = await stack.open(`/workspaces/${session.workspaceId}`);
  const expectText = async (...texts) => {
    for (const text of texts) await page.shows(text);
    expect(await page.locator("#root :is(img[id], script)").count()).toBe(0);
  };
  await page.upload("Upload files", textFile(name, `${markup("content")}\n`));
  await page.follow(name);
  await expectText(name, markup("content"), markup("workspace"));
  await page.button("Source").click();
  await expectText(markup("content"));
  await page.follow("workspace");
  await page.follow("a.svg");
  await expect.poll(() => page.getByRole("img", { name: "/a.svg" }).evaluate((image) => image.naturalWidth)).toBe(9);

  await session.run(markup("message"));
  await page.go(`/sessions/${session.id}`);
  await expectText(markup("message"), markup("model"), "<script>alert(1)</script>", "©", "‹U+202E›", name);
  expect(await page.locator(".output").innerText()).toBe(markup("output"));
  expect(await page.locator(".prose a").allInnerTexts()).toEqual(["[image: three]"]);
  await page.follow("Changes");
  await expectText(name);
  expect(await page.locator(".diff-code-insert").innerText()).toBe(markup("output"));
});

test("the page comes under a strict policy, and only its assets are served", async () => {
  const { headers } = await fetch(`${stack.consoleUrl}/sessions/any`);
  const policy = headers.get("content-security-policy");
  expect(policy.split("; ")).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self'",
      "require-trusted-types-for 'script'",
      "frame-ancestors 'none'",
    ]),
  );
  expect(policy).not.toMatch(/unsafe|\*|http/);
  expect((await fetch(`${stack.consoleUrl}/assets/absent.js`)).status).toBe(404);
  expect((await fetch(`${stack.consoleUrl}/assets/..%2Findex.html`)).ok).toBe(false);
  const stray = (path) => fetch(stack.consoleUrl + path, { headers: { accept: "text/html" } });
  const [page, api] = [await stray("/nowhere"), await stray("/v1/nowhere")];
  expect([page.status, page.headers.get("content-security-policy")]).toEqual([404, policy]);
  expect(await page.text()).toContain('id="root"');
  expect((await api.json()).error.code).toBe("not_found");
  expect((await (await fetch(`${stack.url}/`)).json()).error.message).toContain("runs from source");
});

test("of 5,000 events only those in view are in the page, which follows new text unless the reader has scrolled up", async () => {
  const bus = await connectBus({ servers: stack.nats.url });
  onTestFinished(() => bus.close());
  const events = new Events({ bus, store: storeClient(bus) });
  const session = await stack.session(await stack.workspace());
  const runs = await appendRuns(events, session, await session.exec("echo the beginning"), 5000);
  const stream = (text) =>
    events.append(
      newEvent({ ...session, sessionId: session.id }, "text.delta", {
        turnId: "turn_last",
        channel: "assistant",
        text,
      }),
    );

  const page = await stack.open(`/sessions/${session.id}`);
  const conversation = page.getByRole("region", { name: "Conversation" });
  const distanceFromEnd = () => conversation.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
  await page.shows(`Task ${runs}.`);
  await page.shows(`$${(runs / 100).toFixed(2)}`);
  expect(await page.locator(".entry").count()).toBeLessThan(40);

  await stream("It comes ");
  await page.shows("It comes");
  await stream(`in pieces.${"\n\nMore.".repeat(40)}`);
  await page.shows("It comes in pieces.");
  await expect.poll(distanceFromEnd).toBeLessThan(2);

  await conversation.evaluate((box) => box.scrollTo(0, 0));
  await conversation.getByText("the beginning").first().waitFor();
  await stream("\n\nThe end.");
  await session.exec("echo newest");
  await events.append(
    newEvent({ ...session, sessionId: session.id, runId: "run_last" }, "run.started", {
      agentId: "a",
      provider: "p",
      model: "the-last-model",
    }),
  );
  await page.shows("the-last-model");
  expect(await conversation.evaluate((box) => box.scrollTop)).toBe(0);
  await page.button("Latest").click();
  await page.shows("The end.");

  await session.exec("seq 100");
  // Half a second, after which the list takes its own scrolling to have ended.
  const someFrames = () =>
    page.evaluate(async () => {
      for (let frames = 0; frames < 30; frames++) await new Promise(requestAnimationFrame);
    });
  await page.button("Show all 100 lines").waitFor();
  await someFrames();
  // The event of this scroll comes in the next frame, and so after the click.
  await page.button("Show all 100 lines").evaluate((button) => {
    button.closest(".conversation").scrollBy(0, -1);
    button.click();
  });
  await someFrames();
  expect(await distanceFromEnd()).toBeGreaterThan(500);
  await page.button("Latest").waitFor();
});
