import { GenericContainer, Wait } from "testcontainers";

const PASSWORD = "test-password";

async function serve(container, port, address) {
  const started = await container.withExposedPorts(port).start();
  return {
    url: address(`${started.getHost()}:${started.getMappedPort(port)}`),
    daemon: { stop: () => started.stop() },
  };
}

export function natsContainer() {
  const container = new GenericContainer(process.env.NATS_IMAGE ?? "nats:2.10-alpine")
    .withCommand(["--jetstream", "--user", "belay", "--pass", PASSWORD])
    .withWaitStrategy(Wait.forLogMessage("Server is ready"));
  return serve(container, 4222, (host) => `nats://belay:${PASSWORD}@${host}`);
}

export function postgresContainer() {
  const container = new GenericContainer(process.env.POSTGRES_IMAGE ?? "postgres:17")
    .withEnvironment({ POSTGRES_USER: "belay", POSTGRES_PASSWORD: PASSWORD })
    .withCommand(["postgres", "-c", "max_connections=300"])
    .withWaitStrategy(Wait.forSuccessfulCommand("pg_isready --host 127.0.0.1 --username belay"));
  return serve(container, 5432, (host) => `postgres://belay:${PASSWORD}@${host}/postgres`);
}
