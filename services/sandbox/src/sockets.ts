import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { connect, type Server } from "node:net";

// A socket's path may be only 107 bytes long, so these reach its directory through a descriptor.

/** Listens on a socket that anyone who can enter `directory` may use. It does not keep the process alive. */
export async function listenIn(server: Server, directory: string, name: string): Promise<void> {
  const fd = openSync(directory, "r");
  server.once("close", () => closeSync(fd)).unref();
  await once(server.listen({ path: `/proc/self/fd/${fd}/${name}`, writableAll: true }), "listening");
}

/** True only when it is certain that no process listens on the socket any more. */
export async function isAbandoned(directory: string, name: string): Promise<boolean> {
  const fd = openSync(directory, "r");
  const socket = connect(`/proc/self/fd/${fd}/${name}`);
  const failure: NodeJS.ErrnoException | undefined = await once(socket, "connect").then(
    () => undefined,
    (error) => error,
  );
  socket.destroy();
  closeSync(fd);
  return failure?.code === "ECONNREFUSED";
}
