import type { HostRule } from "@belay/protocol";
import ipaddr from "ipaddr.js";

export type Target = Required<HostRule>;

/** Azure serves its machines' secrets from an address in the public range. */
const AZURE_PLATFORM = "168.63.129.16";
const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");

export function spell({ host, port }: Target): string {
  return `${host}:${port}`;
}

/** An address as sockets take it, without the brackets that a URL puts around IPv6. */
export function bare(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

/** Decided before DNS is asked, so that a name which is not allowed cannot carry data out in a query. */
export function allowsHost(rules: HostRule[], { host, port }: Target): boolean {
  return rules.some(
    (rule) =>
      (rule.port ?? port) === port &&
      (rule.host === host || (rule.host.startsWith("*.") && host.endsWith(rule.host.slice(1)))),
  );
}

/** Whether an allowed host may be reached at an address that DNS gave for it. One that is not public must be named itself. */
export function allowsAddress(rules: HostRule[], { host, port }: Target, address: string): boolean {
  const parsed = ipaddr.process(address);
  const range = parsed.range();
  const isRoutable = parsed instanceof ipaddr.IPv6 ? parsed.match(GLOBAL_IPV6) : parsed.toString() !== AZURE_PLATFORM;
  if ((range === "unicast" && isRoutable) || (range === "loopback" && host === "localhost")) return true;
  return rules.some(
    (rule) =>
      (rule.port ?? port) === port &&
      ipaddr.isValid(bare(rule.host)) &&
      ipaddr.process(bare(rule.host)).toString() === parsed.toString(),
  );
}
