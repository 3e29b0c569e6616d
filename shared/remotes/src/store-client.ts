import type { Bus } from "@belay/bus";
import { type Store, storeOperations } from "@belay/protocol";

export function storeClient(bus: Bus): Store {
  return bus.client(storeOperations);
}
