// What a game sends about its instances: see the inspector's `api.rs` and `entries.rs`.
// Times are in seconds of the instance's own clock.

type Status = "Ready" | "Running" | "Paused" | "Halted";

interface Summary {
  id: number;
  /** Which of this run's probes it is, from 1. */
  serial: number;
  name: string;
  sharesName: boolean;
  item: string | null;
  itemId: number | null;
  status: Status;
  states: string[];
}

interface Listing {
  total: number;
  matches: number;
  instances: Summary[];
}

interface Active {
  /** Its place in a pre-order walk over every level of the item. */
  node: number;
  path: string[];
  since: number;
  /** False if it was entered at some unknown time before `since`. */
  exact: boolean;
}

interface Entry {
  /** The page adds `lost` itself. */
  kind: "enter" | "exit" | "wire" | "transition" | "found" | "missing" | "full" | "limit" | "panic" | "lost";
  time: number;
  call: string;
  text: string;
  reason: string;
  state?: Id;
  /** How `state` was active before this entry. */
  before?: Active | null;
  statement?: Id | null;
  /** The state whose nested item the statement is in. */
  within?: Id;
  from?: Id | null;
  to?: Id | null;
  /** Whether it goes on from the transition before, out of a choice or into a block. */
  continues?: boolean;
}

interface Report {
  item: number | null;
  itemName: string | null;
  status: Status;
  isGone: boolean;
  sharesName: boolean;
  now: number;
  active: Active[];
  /** The transitions and wires that led to what is active, however long ago. */
  causes: { state: Id; number: number; entry: Entry }[];
  entries: Entry[];
  /** How many entries before these the server no longer has. */
  lost: number;
  next: number;
}
