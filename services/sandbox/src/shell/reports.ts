import type { Runner } from "../engines/engine.ts";

const MAX_LINE_CHARS = 128;
const REPORT = /^(\S+) (\d+) (quiet|busy) (\d+) (\d+)$/;

/** A line from runner.sh. */
export interface Report {
  exitCode: number;
  /** Something that a command started is still alive. */
  isBusy: boolean;
  /** Since the runner started: processes killed for want of memory, and forks refused. */
  kills: number;
  forks: number;
}

/** What a runner says. Commands can write there too, so whatever is not a report is dropped. */
export class Reports {
  private awaited: { subject: string; resolve(report: Report | undefined): void } | undefined;
  private hasEnded = false;

  constructor({ stdout, ended }: Runner, onReport: (report: Report) => void) {
    let partial = "";
    stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop()?.slice(-MAX_LINE_CHARS) ?? "";
      for (const [, subject, code, state, kills, forks] of lines.map((line) => REPORT.exec(line) ?? [])) {
        if (!subject) continue;
        const report = { exitCode: Number(code), isBusy: state === "busy", kills: Number(kills), forks: Number(forks) };
        onReport(report);
        if (subject === this.awaited?.subject) this.awaited.resolve(report);
      }
    });
    void ended.then(() => {
      this.hasEnded = true;
      this.awaited?.resolve(undefined);
    });
  }

  /** The next report about `subject`, or nothing if the runner ends first. */
  next(subject: string): Promise<Report | undefined> {
    return new Promise((resolve) => {
      this.awaited = { subject, resolve };
      if (this.hasEnded) resolve(undefined);
    });
  }
}
