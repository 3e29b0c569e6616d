import { describe, expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";
import { useStack } from "../support/stack.ts";
import { recordedReleases } from "./releases.ts";
import { breaksBetween } from "./surface/breaks.ts";
import { migrationsOf, surfaceReaders } from "./surface/surface.ts";

const stack = useStack();
const today = {};

describe.for(recordedReleases())("release $commit", ({ surface, migrations }) => {
  test.for(Object.keys(surface))("a program written against its %s still works", async (part) => {
    today[part] ??= await surfaceReaders[part]({ root: ROOT, url: stack.url });

    expect(breaksBetween(surface[part], today[part])).toEqual([]);
  });

  test("its migrations are unedited, and every new one comes after them", () => {
    expect(migrationsOf(ROOT).slice(0, migrations.length)).toEqual(migrations);
  });
});
