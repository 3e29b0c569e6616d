import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { Mask } from "./mask.ts";

const mask = new Mask({ Authorization: "Bearer secret-secret", Accept: "application/json", "X-Team": "7" });

test("a secret is starred out wherever the chunks are cut, and other bytes are untouched", async () => {
  const bytesOf = (text) =>
    Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(`é ${text} 7 application/json secret-sec`)]);
  const body = bytesOf("secret-secret");
  for (let cut = 0; cut <= body.length; cut++) {
    const chunks = Readable.from([body.subarray(0, cut), body.subarray(cut)]);
    expect(await buffer(chunks.pipe(mask.stream()))).toEqual(bytesOf("*".repeat(13)));
  }
});

test("what cannot begin a secret passes at once", () => {
  const stream = mask.stream();
  stream.write("data: 1\n\n");
  expect(String(stream.read())).toBe("data: 1\n\n");
});

test("Basic credentials are hidden both encoded and decoded", () => {
  const encoded = btoa("git:the-password");
  expect(new Mask({ authorization: `Basic ${encoded}` }).text(`${encoded} the-password`)).toMatch(/^\*+ \*+$/);
});
