import { execFile } from "node:child_process";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";

const FIFOS_PER_BATCH = 4;
/** The most that a pipe can hold, and so the most that a command can have written and not yet had read. */
const PIPE_BYTES = 1024 * 1024;
const READ_BYTES = 64 * 1024;

export interface Tap {
  name: string;
  /** Delivers what the command left in the pipe. Whatever its background processes write later is discarded. */
  finish(): void;
}

/** Each stream of each command has a FIFO to itself, so a background process neither delays a result nor writes into the next. */
export class Fifos {
  private readonly free: string[] = [];
  private made = 0;

  constructor(private readonly directory: string) {}

  async tap(onData: (bytes: Buffer) => void): Promise<Tap> {
    const name = this.free.pop() ?? (await this.make());
    const path = join(this.directory, name);
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    // Without a writer, the reader would see the end of the stream before the command has opened it.
    const placeholder = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
    const socket = new Socket({ fd: reader, readable: true, writable: false });
    socket.on("data", onData).on("error", () => socket.destroy());
    const finish = (): void => {
      closeSync(placeholder);
      socket.off("data", onData);
      if (drain(reader, onData) === "ended") {
        socket.destroy();
        this.free.push(name);
      } else
        socket
          .resume()
          .unref()
          .once("end", () => this.free.push(name));
    };
    return { name, finish };
  }

  private async make(): Promise<string> {
    const [first = "", ...spare] = Array.from({ length: FIFOS_PER_BATCH }, () => `fifo-${this.made++}`);
    await promisify(execFile)("mkfifo", ["-m", "666", first, ...spare], { cwd: this.directory });
    this.free.push(...spare);
    return first;
  }
}

function drain(fd: number, onData: (bytes: Buffer) => void): "ended" | "held" {
  for (let total = 0; total <= PIPE_BYTES; ) {
    const buffer = Buffer.allocUnsafe(READ_BYTES);
    try {
      const length = readSync(fd, buffer);
      if (length === 0) return "ended";
      onData(buffer.subarray(0, length));
      total += length;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EAGAIN") break;
      throw error;
    }
  }
  return "held";
}
