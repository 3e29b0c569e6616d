import { posix } from "node:path";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";

// secretlint's rules are run here without its core, whose profiler keeps a record of every file for the life of the process.

export interface Finding {
  /** Tells one secret from another. It must reach no message, event or log. */
  secret: string;
  /** secretlint's name for it, such as `GITHUB_TOKEN`. */
  kind: string;
  line: number;
}

interface Report {
  message: { kind: string; data: unknown };
  range: readonly [number, number];
}

type Scanner = { file?(source: unknown): unknown };

/** Whoever writes a file must not be able to switch the guard off with a comment in it. */
const SCANNERS = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));
const NOT_SECRET = ["AWSAccountID"];

export function secretsIn(path: string, content: string): Finding[] {
  const reports: Report[] = [];
  const context = {
    createTranslator: () => (kind: string, data: unknown) => ({ kind, data }),
    report: (report: Report) => reports.push(report),
  };
  // Given a .p12 file, a rule would open that path on the store's own disk.
  const filePath = path.endsWith(".p12") ? `${path}.txt` : path;
  const source = { content, filePath, ext: posix.extname(filePath) };
  for (const rule of SCANNERS) (rule.create(context as never, { enableIDScanRule: true }) as Scanner).file?.(source);
  return reports
    .filter(({ message }) => !NOT_SECRET.includes(message.kind))
    .map(({ message, range }) => ({
      secret: JSON.stringify(message),
      kind: message.kind,
      line: content.slice(0, range[0]).split("\n").length,
    }));
}
