import { getContainerRuntimeClient } from "testcontainers";
import { expect, test } from "vitest";
import { useStack } from "../../support/stack.ts";

const stack = useStack();

test("with BELAY_TEST_SERVERS=containers, a test's stack runs on NATS and Postgres from testcontainers", async () => {
  const containers = await (await getContainerRuntimeClient()).container.list();
  const published = containers.flatMap(({ Ports }) => Ports.map(({ PublicPort }) => String(PublicPort)));
  expect(published).toEqual(expect.arrayContaining([new URL(stack.nats.url).port, new URL(stack.databaseUrl).port]));

  const session = await stack.session(await stack.workspace());
  expect((await session.exec("echo kept > file")).sync.status).toBe("committed");
});
