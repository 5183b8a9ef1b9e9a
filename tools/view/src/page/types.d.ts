// What a server sends about a drawing: see `scene.rs` and `details.rs`.

/** Names a node, a statement or a card that is no node: see `ids.rs`. The item itself is "". */
type Id = string;

interface Point {
  x: number;
  y: number;
}

interface Rect extends Point {
  width: number;
  height: number;
}

interface Frame extends Rect {
  parent: Id;
  /** Where it is among its siblings, as `Options::places` takes it. */
  place: [number, number];
}

interface Details {
  kind: string;
  title: string;
  docs: string;
  source: string;
  facts: [heading: string, value: string][];
  /** Of a node. */
  ports?: [name: string, kind: string][];
  lists?: [heading: string, statements: Id[]][];
  /** Of a statement: the nodes that it names. */
  from?: Id[];
  to?: Id[];
  /** Of a wire: the targets that it starts, and whether it leaves a subgraph port. */
  starts?: Id[];
  owns?: boolean;
}

interface Scene {
  width: number;
  height: number;
  /** The children of an `svg` element. */
  markup: string;
  frames: Record<Id, Frame>;
  /** Of all that is drawn. */
  details: Record<Id, Details>;
  /** Every node, in closed items too. */
  ids: Id[];
}
