import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchDirectory } from "../support/scratch.ts";

/** The files of a certificate for this machine that is its own authority. */
export function makeCertificate(directory = scratchDirectory()) {
  const [cert, key] = [join(directory, "server.crt"), join(directory, "server.key")];
  const options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost";
  const names = "subjectAltName=DNS:localhost,IP:127.0.0.1";
  execFileSync("openssl", [...options.split(" "), "-addext", names, "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { cert, key };
}
