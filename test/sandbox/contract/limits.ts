import { describe, expect, test } from "vitest";

export function limitsContract(stack) {
  const open = async (sandbox) =>
    stack.session(await stack.workspace({ settings: { sandbox }, files: { "/kept": "yes" } }));

  describe("limits", () => {
    test.each([
      [
        "memory",
        { memoryMb: 48 },
        "{ head -c 200M /dev/zero && sleep 600; } | tail >/dev/null",
        "memory limit of 48 MB",
      ],
      ["processes", { pids: 32 }, "for n in {1..200}; do sleep 600 & done; wait", "limit of 32 processes"],
      ["disk, in one file", { diskMb: 8 }, "head -c 100M /dev/zero >big", "disk limit of 8 MB"],
      [
        "disk, outside /workspace",
        { diskMb: 8 },
        "for n in 1 2 3; do head -c 4M /dev/zero >/tmp/$n; done; sleep 600",
        "disk limit of 8 MB",
      ],
    ])(
      "a command that exhausts %s is told so, and it and its neighbour go on",
      async (_name, limits, command, named) => {
        const [session, neighbour] = [await open(limits), await open(limits)];
        await neighbour.exec("sleep 600 & export SLEEPER=$!");
        const result = await session.exec(command);
        expect(result).toMatchObject({ status: "exited", sync: { added: [] } });
        expect(result.exitCode).not.toBe(0);
        expect(result.notices.join()).toContain(named);
        expect(await neighbour.exec("kill -0 $SLEEPER")).toMatchObject({ exitCode: 0, notices: [] });
        expect((await session.exec("cat *; ls /tmp")).stdout).toBe("yes");
      },
    );

    test("a command that fills /dev/shm is stopped, and the next has room", async () => {
      const session = await open({ memoryMb: 48 });
      const { exitCode, stderr, notices } = await session.exec("head -c 200M /dev/zero >/dev/shm/fill && sleep 600");
      expect(exitCode).not.toBe(0);
      expect(stderr + notices).toMatch(/memory limit of 48 MB|No space left/);
      expect(await session.exec("head -c 8M /dev/zero | tail | wc -c")).toMatchObject({
        stdout: "8388608\n",
        notices: [],
      });
    });

    test("changes that end up over the disk limit are rejected whole", async () => {
      const session = await open({ diskMb: 8 });
      const { sync } = await session.exec("rm kept; for n in 1 2 3; do head -c 4M /dev/zero >$n; done");
      expect(sync).toMatchObject({ status: "rejected", reasons: [{ code: "disk_limit" }] });
      expect(await stack.read(session.workspaceId, "/kept")).toBe("yes");
    });

    test("a CPU limit reaches the kernel, and a time-out names it", async () => {
      const session = await open({ cpus: 0.5 });
      const { stdout } = await session.exec(
        "cd /sys/fs/cgroup; cat cpu/cpu.cfs_quota_us || cut -d' ' -f1 cpu.max || nproc",
      );
      expect(stack.hasCgroups ? ["50000\n"] : ["50000\n", "1\n"]).toContain(stdout);
      expect((await session.exec("sleep 600", { timeoutMs: 50 })).notices.join()).toContain("CPU limit of 0.5");
    });
  });
}
