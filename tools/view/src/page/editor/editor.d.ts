// What `cargo statescript edit` sends and takes. Each call is a POST of JSON to `/api/<name>`.

type ItemId = string;

/** A statement of the open item. It is valid for one `version`. */
type At = number;

type Place = [x: number, y: number];

/** In UTF-16 units of the item's source. */
interface TextRange {
  from: number;
  to: number;
  line: number;
}

interface Part {
  at: At;
  /** Null if it is not drawn. */
  id: Id | null;
  kind: string;
  keyword?: string;
  name?: string;
  parent: At | null;
  range: TextRange;
  text: string;
  /** All that `set` takes for it. What is absent is empty. */
  fields: Record<string, string>;
  type?: string | null;
  nested?: ItemId | null;
  definition?: { path: string; line: number } | null;
}

interface Mistake {
  message: string;
  help: string | null;
  at: At | null;
  range: TextRange | null;
}

interface Doc {
  id: ItemId;
  name: string;
  kind: "graph" | "machine";
  version: string;
  scene: Scene | null;
  /** Why it cannot be edited. */
  readOnly: string | null;
  source: { file: string; path: string; text: string; line: number };
  fields: Record<string, string>;
  colours: Record<string, string>;
  canUndo: boolean;
  canRedo: boolean;
  errors: Mistake[];
  parts: Part[];
}

interface Edited extends Doc {
  changed: TextRange | null;
  added: string[];
  notes: string[];
}

type Edit =
  | { op: "add"; text: string; into?: At; name?: string; uses?: string; from?: string; place?: Place }
  | { op: "connect"; from: string; to: string; into?: At }
  | { op: "set"; at: At | null; field: string; text: string }
  | { op: "invert"; at: At }
  | { op: "reorder"; at: At; before?: At; after?: At }
  | { op: "delete"; at: At[] }
  | { op: "rename"; at: At; name: string }
  | { op: "group"; at: At[]; name: string }
  | { op: "move"; at: At[]; into: At | null }
  | { op: "place"; places: Record<string, Place> }
  | { op: "relayout" }
  | { op: "colour"; type: string; colour: string };

interface Catalogue {
  items: { id: ItemId; name: string; kind: string; place: string; errors: number }[];
  files: { id: string; name: string }[];
  problems: string[];
  games: string[];
}

interface CheckError {
  item: ItemId | null;
  message: string;
  place: string;
}

/** `places` has where the page last saw the cards. They are drawn there, but it is not written. */
interface ItemRequest {
  item: ItemId;
  open: Id[];
  places: Record<string, Place>;
}

interface Calls {
  items: [{}, Catalogue];
  revision: [{}, { revision: string }];
  item: [ItemRequest, Doc];
  edit: [ItemRequest & { version: string; edits: Edit[] }, Edited];
  undo: [{}, { item: ItemId }];
  redo: [{}, { item: ItemId }];
  create: [{ file: string; kind: string; name: string; context?: string }, { item: ItemId }];
  palette: [{ item: ItemId }, { entries: { label: string; group: string; ports: string[]; edit: Edit & { op: "add" } }[] }];
  copy: [{ item: ItemId; version: string; at: At[] }, { text: string }];
  check: [{}, { errors: CheckError[]; success: boolean }];
  game: [{ game: number; path: string }, any];
}
