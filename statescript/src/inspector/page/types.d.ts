// What the server sends: see `api.rs` and `scene/`. Times are in seconds of the instance's own clock.

/** A node's place in a pre-order walk over every level of an item. */
type Position = number;

/** Names a wire, a rule or a jump at one level. */
type StatementKey = string;

type Status = "Ready" | "Running" | "Paused" | "Halted";

interface Summary {
  id: number;
  name: string;
  item: string | null;
  status: Status;
  states: string[];
}

interface Listing {
  total: number;
  matches: number;
  instances: Summary[];
}

interface Active {
  node: Position;
  path: string[];
  since: number;
  /** False if it was entered at some unknown time before `since`. */
  exact: boolean;
}

interface Entry {
  /** The page adds `lost` itself. */
  kind: "enter" | "exit" | "wire" | "transition" | "found" | "missing" | "lost";
  time: number;
  call: string;
  text: string;
  reason: string;
  node?: Position;
  /** How `node` was active before this entry. */
  before?: Active | null;
  statement?: StatementKey | null;
  from?: Position | null;
}

interface Report {
  item: number | null;
  status: Status;
  now: number;
  active: Active[];
  entries: Entry[];
  /** How many entries before these the server no longer has. */
  lost: number;
  next: number;
}

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Details {
  kind: string;
  title: string;
  docs: string;
  source: string;
  facts: [string, string][];
  ports?: { text: string; kind: string }[];
}

interface Card extends Rect {
  kind: string;
  node: Position | null;
  title: string;
  notes: { text: string; y: number }[];
  ports: { text: string; y: number; kind: string }[];
  loops: { text: string; y: number; statement: StatementKey }[];
  nests: boolean;
  inner?: { x: number; y: number; scene: Scene };
  details: Details | null;
}

interface Arrow {
  statement: StatementKey;
  /** The node that a rule's arrow leaves, since `a | b -> c` has two. */
  from: Position | null;
  kind: string;
  path: string;
  label: Rect & { lines: string[] };
}

interface Scene {
  width: number;
  height: number;
  details: Details;
  cards: Card[];
  arrows: Arrow[];
  statements: Record<StatementKey, Details>;
}
