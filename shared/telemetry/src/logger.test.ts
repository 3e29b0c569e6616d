import { expect, test } from "vitest";
import { createLogger } from "./logger.ts";

function logged(environment, write) {
  const lines = [];
  write(createLogger("test", "info", { environment, destination: { write: (line) => lines.push(line) } }));
  return JSON.parse(lines[0]);
}

test("keys, tokens and the passwords in addresses are cut from a line, wherever they turn up", () => {
  const environment = {
    ANTHROPIC_API_KEY: 'sk-with-"quotes"',
    BELAY_ADMIN_TOKEN: "the-admin-token",
    BELAY_NATS_URL: "nats://agent:first-password@a:4222,nats://agent:second-password@b:4222",
    BELAY_SECRET_KEY: "1234567890".repeat(4),
    BELAY_HOST: "not-a-secret",
  };

  const line = logged(environment, (log) =>
    log.warn(
      { err: new Error(`bad key ${environment.ANTHROPIC_API_KEY}`), environment },
      "the-admin-token was refused",
    ),
  );

  expect(line).toMatchObject({ level: "warn", msg: "[secret] was refused", err: { message: "bad key [secret]" } });
  expect(line.environment).toEqual({
    ANTHROPIC_API_KEY: "[secret]",
    BELAY_ADMIN_TOKEN: "[secret]",
    BELAY_NATS_URL: "nats://agent:[secret]@a:4222,nats://agent:[secret]@b:4222",
    BELAY_SECRET_KEY: "[secret]",
    BELAY_HOST: "not-a-secret",
  });
});

test("an error is logged with its cause, and without what a library hung on it", () => {
  const error = Object.assign(new Error("refused", { cause: new Error("reset") }), {
    code: "E1",
    client: { password: "hunter2" },
    headers: { authorization: "Bearer hunter2" },
  });

  const { err } = logged({}, (log) => log.error({ err: error }, "failed"));

  expect(err).toEqual({ type: "Error", code: "E1", message: "refused: reset", stack: expect.any(String) });
});
