import type { Database } from "./database.ts";
import type { Outbox } from "./outbox.ts";

// What the layers above are handed. Each names the least that it needs, and store.ts supplies it.

export interface Reading {
  db: Database;
}

export interface Writing extends Reading {
  outbox: Outbox;
}

/** For those who read what the archiver derives from the log, such as a session's status or its spend. */
export interface Following extends Reading {
  archiver: {
    /** Resolves once the archive, and all that is derived from it, covers every event stored before the call. */
    catchUp(): Promise<void>;
    /** Publishes what has been announced, and archives it. */
    flush(): Promise<void>;
  };
}

/** Every replica does it. Each pass is safe beside the same pass on another replica. */
export interface Housekeeping<Parts> {
  name: string;
  intervalMs: number;
  pass: (parts: Parts) => Promise<void>;
}
