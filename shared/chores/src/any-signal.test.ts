import { getEventListeners } from "node:events";
import { expect, test } from "vitest";
import { anySignal } from "./any-signal.ts";

test("it aborts with the reason of a source, whether that aborted before or after", () => {
  const [quiet, later] = [new AbortController(), new AbortController()];
  const { signal } = anySignal([quiet.signal, later.signal]);
  expect(signal.aborted).toBe(false);
  later.abort("later");
  expect(signal.reason).toBe("later");
  expect(anySignal([quiet.signal, AbortSignal.abort("before")]).signal.reason).toBe("before");
});

test("once released, no source holds it", () => {
  const source = new AbortController();
  const { signal, release } = anySignal([source.signal]);
  release();
  expect(getEventListeners(source.signal, "abort")).toEqual([]);
  source.abort();
  expect(signal.aborted).toBe(false);
});
