// `npm run build && npx tsx test/bench/console.ts` times the console in a long session. It needs Chromium.
import { launchChromium } from "../console/chromium.ts";
import { row, show, summary, timed } from "./measure.ts";
import { atEnd, cleanUp, up } from "./rig.ts";

const EVENTS = 5000;
const FRAMES = 600;

/** The time between frames while the conversation is scrolled by `pixels` in each. */
const FRAME_TIMES = (pixels) => `(async () => {
  const box = document.querySelector(".conversation");
  const times = [];
  for (let last = await new Promise(requestAnimationFrame); times.length < ${FRAMES}; ) {
    box.scrollBy(0, ${pixels});
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
})()`;

try {
  const stack = await up();
  const sessionId = await stack.session(await stack.workspace());
  let [events, after, commands] = [0, 0, 0];
  while (events < EVENTS) {
    await stack.exec(sessionId, `seq ${commands % 20}; echo command ${++commands}`);
    const page = await stack.admin.events.list({ sessionId, after });
    [events, after] = [events + page.data.length, page.cursor];
  }

  const browser = await launchChromium();
  atEnd(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${stack.url}/sessions/${sessionId}#token=${stack.token}`);
  const reloads = [];
  for (let round = 0; round < 5; round++)
    reloads.push(await timed(() => page.reload().then(() => page.getByText(`command ${commands}`).last().waitFor())));
  row(`reload, with ${events} events`, show(summary(reloads)));

  await page.getByRole("textbox").fill("for line in $(seq 1500); do echo $line; sleep 0.02; done");
  await page.keyboard.press("Enter");
  await page.getByText("running", { exact: true }).waitFor();
  row("frame, while output streams", show(summary(await page.evaluate(FRAME_TIMES(0)))));
  row("frame, scrolling 60 px a frame meanwhile", show(summary(await page.evaluate(FRAME_TIMES(-60)))));
  row("entries in the page", `${await page.locator(".entry").count()} of ${commands + 1}`);
} finally {
  await cleanUp();
}
