"""Random graphs. Input and restart wires only lead forward in a shuffled order, so they form no cycle."""

import syntax
from effects import Block, Note, ShowActive, TimerVerb, UseTimer
from expressions import Bound
from generate.dice import TIMER_VERBS, Dice, Names
from generate.families import Feature
from generate.nodes import MakeItem, item_update, random_label, random_node
from syntax import Graph, Inlet, Node, Target, Wire
from world import WITH_PAYLOAD

CHANGES: list[TimerVerb] = ["extend", "rewind"]
REASONS = ["Finished", "Aborted", "Disabled", "Interrupted"]
POOLABLE = ["timer", "tick", "repeat", "inline", "finishing", "Fuse", "Stopwatch", "nested"]
Port = tuple[str, str]
START: Port = ("start", "out")


def random_graph(dice: Dice, make_item: MakeItem) -> Graph:
    family = dice.family
    count = dice.rng.randint(3, family.most_nodes if dice.is_outermost else 6)
    labels = {f"n{i}": random_label(dice, family.graph_nodes) for i in range(count)}
    nodes = {name: random_node(dice, name, label, make_item) for name, label in labels.items()}
    for name, node in nodes.items():
        if labels[name] in POOLABLE and dice.has(Feature.POOLS, 0.35):
            node.pool = dice.rng.randint(1, 3)
    return Graph(
        name=f"G{dice.id()}",
        nodes=nodes,
        wires=Wirer(dice, nodes).wire_up(),
        complete=dice.ending(),
        has_outcome=dice.has(Feature.OUTCOME),
        has_vars=dice.has(Feature.VARS),
        requires_power=dice.requires_power(),
        pulls=dice.has(Feature.PULL),
        options=dice.auto_options(),
        update=item_update(dice),
    )


class Wirer:
    def __init__(self, dice: Dice, nodes: dict[str, Node]) -> None:
        self.dice, self.rng, self.nodes = dice, dice.rng, nodes
        self.states = [node for node in nodes.values() if node.is_state]
        self.wires: list[Wire] = []

    def wire_up(self) -> list[Wire]:
        dice, rng = self.dice, self.rng
        order = rng.sample(list(self.nodes.values()), len(self.nodes))
        # What is fed more than once comes late, so that there are ports to feed it.
        order.sort(key=lambda node: bool(node.pool or node.kind == syntax.Join()) and dice.chance(0.7))
        for i, node in enumerate(order):
            for _ in range(1 + dice.has(Feature.MERGES, 0.35)):
                restarts = node.is_state and dice.has(Feature.RESTARTS, 0.25)
                self.connect(self.feeding_port(node, order[:i]), node, "restart" if restarts else "in")
            events = [(source.name, port) for source in order[:i] for port in source.events]
            if events and node.pool:
                self.connect(rng.choice(events), node, "in")
            if node.pool or node.kind == syntax.Join():
                self.feed_again(node, order[:i])
            if events and node.is_state and dice.has(Feature.RESTARTS, 0.25):
                self.connect(rng.choice(events), node, "restart")
        for _ in range(rng.randint(1, 3) if self.states and dice.has(Feature.ABORTS) else 0):
            self.connect(self.any_port(rng.choice(order)), rng.choice(self.states), "abort")
        if dice.has(Feature.HALTS, 0.6):
            wire = self.statement(self.any_port(rng.choice(order)))
            wire.targets.append(dice.halt(self.names(wire)))
        for node in self.states:
            self.prolong_owner(node)
            self.show_ports(node)
        for i, node in enumerate(order):
            self.cover_exits(node, [later for later in order[i + 1 :] if later.kind != syntax.Join()])
            if node.kind == syntax.Join():
                self.statement((node.name, "out"), with_block=True)
            if isinstance(node.kind, syntax.Action):
                node.kind.block += self.use_state()
        rng.shuffle(self.wires)
        return self.wires

    def any_port(self, node: Node) -> Port:
        return node.name, self.rng.choice(node.outputs + (["subgraph"] * 2 + node.outputs[3:]) * node.is_state)

    def feeding_port(self, fed: Node, earlier: list[Node]) -> Port:
        """With phases, mostly the end of a recent node, a branch, or the subgraph of one that ends."""
        phases = self.dice.has(Feature.PHASES)
        if not earlier or self.dice.chance(0.03 if phases else 0.15):
            return START
        timers = [node for node in earlier if isinstance(node.kind, syntax.Timer)]
        if timers and (self.dice.has(Feature.OWNERS, 0.3) or (fed.events and self.dice.has(Feature.NAMED_STATES, 0.7))):
            return self.rng.choice(timers).name, "subgraph"
        if not phases or self.dice.chance(0.1):
            return self.any_port(self.rng.choice(earlier))
        ports = [
            (node.name, port)
            for node in earlier
            for port in (node.exits + ["subgraph"] * bool(node.exits) if node.is_state else node.outputs)
        ]
        taken = {(wire.source, wire.port) for wire in self.wires}
        free = [port for port in ports if port not in taken or (port[1] == "subgraph" and self.dice.chance(0.3))]
        return self.rng.choice(free[-3:]) if free else self.any_port(self.rng.choice(earlier))

    def feed_again(self, node: Node, earlier: list[Node]) -> None:
        """A join that is left with one wire would not compile, and becomes an action."""
        for _ in range(self.rng.randint(1, 2)):
            self.connect(self.feeding_port(node, earlier), node, "in")
        if node.kind == syntax.Join() and len(self.wires_into(node)) < 2:
            node.kind = syntax.Action((Note("a", node.id),))

    def wires_into(self, node: Node) -> list[Wire]:
        return [wire for wire in self.wires for to in wire.targets if isinstance(to, Target) and to.node == node.name]

    def on(self, port: Port) -> list[Wire]:
        return [wire for wire in self.wires if (wire.source, wire.port) == port]

    def names(self, wire: Wire) -> Names:
        return [Bound("won")] if wire.binds else []

    def statement(self, port: Port, with_block: bool = False) -> Wire:
        """A statement of that port to add a target to: a new one, or one that it has."""
        dice, existing = self.dice, self.on(port)
        if existing and (existing[0].binds or dice.chance(0.5)):
            return self.rng.choice(existing)
        has_indices = port == START or not isinstance(self.nodes[port[0]].kind, syntax.Choice)
        wire = Wire(*port, [], by_index=has_indices and dice.has(Feature.INDICES, 0.3))
        wire.binds = port[1] in WITH_PAYLOAD and not existing and dice.chance(0.6)
        if port[1] == "on_deactivate" and dice.has(Feature.REASONS, 0.7):
            wire.reasons = tuple(self.rng.sample(REASONS, self.rng.randint(1, 3)))
        if with_block or wire.binds or dice.has(Feature.BLOCKS, 0.25):
            wire.block = dice.block(Note("d", dice.id()), self.names(wire)) + self.use_state()
        self.wires.append(wire)
        return wire

    def connect(self, port: Port, node: Node, inlet: Inlet) -> None:
        targets = (target for wire in self.on(port) for target in wire.targets)
        if not any(isinstance(target, Target) and target.node == node.name for target in targets):
            wire = self.statement(port)
            wire.targets.append(self.dice.target(node, self.names(wire), inlet))

    def prolong_owner(self, node: Node) -> None:
        """Has it put off the end of the timer that owns it, which may be in that timer's last call."""
        timers = [owner for owner in self.owners(node) if isinstance(owner.kind, syntax.Timer)]
        ports = [port for port in node.events + node.exits if not self.on((node.name, port))]
        if timers and ports and self.dice.has(Feature.NAMED_STATES, 0.8):
            verb = self.rng.choice(CHANGES) if self.dice.reads_timers else "extend"
            block = (
                Note("d", self.dice.id()),
                UseTimer(timers[0].name, verb, optional=True, pooled=bool(timers[0].pool)),
            )
            self.wires.append(Wire(node.name, ports[0], [], block))

    def show_ports(self, node: Node) -> None:
        """Built-in states log nothing themselves, so what they do would often go unseen."""
        for port in (*node.events, *node.exits, "on_deactivate"):
            if not self.on((node.name, port)) and self.dice.chance(0.6 if port in node.events else 0.2):
                self.statement((node.name, port), with_block=True)

    def cover_exits(self, node: Node, later: list[Node]) -> None:
        if len(node.exits) > 1 and not all(self.on((node.name, port)) for port in node.exits):
            if later and self.dice.has(Feature.MERGES, 0.4):
                self.connect((node.name, "_"), self.rng.choice(later), "in")
            else:
                self.statement((node.name, "_"))

    def owners(self, node: Node) -> list[Node]:
        return [self.nodes[wire.source] for wire in self.wires_into(node) if wire.port == "subgraph"]

    def use_state(self) -> Block:
        if not self.states or not self.dice.has(Feature.NAMED_STATES, 0.6):
            return ()
        state = self.rng.choice(self.states)
        if isinstance(state.kind, syntax.Timer):
            verb = self.rng.choice(TIMER_VERBS) if self.dice.reads_timers else "extend"
            return (UseTimer(state.name, verb, optional=True, pooled=bool(state.pool)),)
        if isinstance(state.kind, syntax.Watch | syntax.Listen | syntax.Until):
            return ()
        return (ShowActive(state.name, pooled=bool(state.pool)),)
