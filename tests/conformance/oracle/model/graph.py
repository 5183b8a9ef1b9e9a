"""A running graph."""

from collections.abc import Mapping, Sequence

import syntax
from effects import run
from model.lifecycle import BuildState, Lifecycle, Step
from model.states import Outbox, Slice, State
from model.wiring import Edge, wiring_of
from world import Exit, Input, Scope, World


class Graph(Lifecycle):
    def __init__(self, item: syntax.Graph, world: World, build_state: BuildState) -> None:
        super().__init__(item, world, build_state)
        self.wiring, self.complete = wiring_of(item), item.complete
        # Each active state has one value, and a pool has its instances, oldest first.
        self.live: dict[str, list[State]] = {}
        self.open: dict[str, set[str]] = {}
        self.used: set[Edge] = set()
        self.arrived: set[Edge] = set()
        self.unvisited: list[State] = []
        self.waiting_aborts: set[str] = set()
        self.waiting_halt: Exit | None = None
        self.stopping = False

    # Messages.

    def fire(self, source: str, port: str, payload: int | None = None, reason: str | None = None) -> None:
        scope = self.scope.seeing(self.live).bind(won=payload)
        for wire in self.wiring.wires_from(source, port):
            if wire.reasons and reason not in wire.reasons:
                continue
            run(wire.block, scope)
            for target in wire.targets:
                if isinstance(target, syntax.Target):
                    self.follow(Edge(source, port, target), scope)
                elif not self.stopping:
                    self.waiting_halt = self.waiting_halt or target.value(scope)

    def follow(self, edge: Edge, scope: Scope) -> None:
        name, inlet = edge.target.node, edge.target.inlet
        if inlet != "abort":
            if inlet == "restart" or len(self.live.get(name, [])) < (self.nodes[name].pool or 1):
                self.used.add(edge)
                self.enter(edge, self.arrive(edge.target, scope))
        elif edge not in self.wiring.deferred:
            self.abort(name)
        elif name in self.live and not self.stopping:
            self.waiting_aborts.add(name)

    def enter(self, edge: Edge, scope: Scope) -> None:
        node = self.nodes[edge.target.node]
        match node.kind:
            case syntax.Action(block):
                run(block, scope.seeing(self.live))
                self.fire(node.name, "out")
            case syntax.Condition(test):
                self.fire(node.name, "true" if test(scope) else "false")
            case syntax.Choice():
                self.fire(node.name, *scope.world.decide(node.id, node.exits))
            case syntax.Join():
                self.arrived.add(edge)
                if (awaited := self.wiring.edges_into(node.name)) <= self.arrived:
                    self.arrived -= awaited
                    self.fire(node.name, "out")
            case _:
                if node.name in self.live and edge.target.inlet == "restart":
                    self.deactivate(node.name, "Interrupted")
                self.activate(self.build_state(node, scope))

    def activate(self, state: State) -> None:
        name = state.node.name
        is_first = name not in self.live
        self.live.setdefault(name, []).append(state)
        self.open[name] = set()
        state.enter(out := Outbox())
        if is_first:
            self.fire(name, "on_activate")
            self.fire(name, "subgraph")
        for verb, port in out.in_order(state.node.outputs):
            self.deliver(name, verb, port)
        self.check(state)

    def deliver(self, name: str, verb: str, port: str) -> None:
        if verb == "emit":
            self.fire(name, port)
        elif verb == "open" and port not in self.open[name]:
            self.open[name].add(port)
            self.fire(name, port)
        elif verb == "close" and port in self.open[name]:
            self.open[name].remove(port)
            self.disable_port(name, port)

    def check(self, state: State) -> None:
        name = state.node.name
        if name in self.waiting_aborts or not (outcome := state.on_check()):
            return
        if state.node.pool:
            self.live[name].remove(state)
            state.exit("Finished")
        else:
            self.deactivate(name, "Finished")
        self.fire(name, *outcome)
        if self.live.get(name) == []:
            self.deactivate(name, "Finished")

    def abort(self, name: str) -> None:
        if name in self.live:
            self.fire(name, "on_abort")
            self.deactivate(name, "Aborted")

    def deactivate(self, name: str, reason: str) -> None:
        node, instances = self.nodes[name], self.live.pop(name)
        self.waiting_aborts.discard(name)
        self.fire(name, "on_deactivate", reason=reason)
        for port in node.outputs if reason == "Disabled" else ["subgraph", *node.subgraphs]:
            self.disable_port(name, port)
        for state in instances:
            state.exit(reason)

    def disable_port(self, source: str, port: str) -> None:
        for edge in self.wiring.edges_from(source, port):
            if edge in self.used:
                self.used.remove(edge)
                self.arrived.discard(edge)
                name = edge.target.node
                if name in self.live:
                    self.deactivate(name, "Disabled")
                else:
                    for onward in self.nodes[name].outputs:
                        self.disable_port(name, onward)

    def settle(self) -> None:
        while self.waiting_aborts:
            self.abort(next(name for name in self.nodes if name in self.waiting_aborts))
        if self.waiting_halt:
            self.end()

    # Visits.

    def is_live(self, state: State) -> bool:
        return state in self.live.get(state.node.name, [])

    def follow_up(self, state: State, out: Outbox, check: bool) -> None:
        for verb, port in out.in_order(state.node.outputs):
            if self.is_live(state):
                self.deliver(state.node.name, verb, port)
                self.settle()
        if check and self.is_live(state):
            self.check(state)
            self.settle()

    def awaiting_visit(self, names: list[str]) -> list[State]:
        return [state for name in names for state in self.live.get(name, []) if state in self.unvisited]

    def visit(self, state: State, step: Slice) -> None:
        if self.is_live(state):
            self.unvisited.remove(state)
            state.update(step.dt, out := Outbox())
            state.update_nested(step)
            self.follow_up(state, out, check=True)

    def last_call(self, owner: State, left: int, step: Slice) -> None:
        owned = self.wiring.owned[owner.node.name]
        called = self.awaiting_visit(owned)
        self.update_each(owned, Slice(left, step.exact))
        self.visit(owner, step)
        if self.is_live(owner) and left < step.dt:
            self.unvisited += called
            self.update_each(owned, Slice(step.dt - left, step.exact))

    def update_each(self, names: list[str], step: Slice) -> None:
        for name in names:
            for state in self.awaiting_visit([name]):
                if not state.node.pool and state.time_left() <= step.dt:
                    self.last_call(state, int(state.time_left()), step)
                else:
                    self.visit(state, step)

    # Calls.

    def active(self) -> Mapping[str, Sequence[State]]:
        return {name: self.live[name] for name in self.nodes if name in self.live}

    def conclude(self, step: Step) -> Step:
        return step if self.live else self.finish(self.waiting_halt or self.complete(self.scope))

    def begin(self) -> Step:
        self.used, self.arrived, self.waiting_halt = set(), set(), None
        self.fire("start", "out")
        self.settle()
        return self.conclude("ran")

    def step(self, step: Slice) -> Step:
        self.unvisited = self.values()
        self.update_each(self.wiring.order, step)
        return self.conclude("ran")

    def receive(self, sent: Input) -> Step:
        taken = False
        for state in [state for name in self.wiring.order for state in self.live.get(name, [])]:
            if self.is_live(state):
                handled = state.on_input(sent, out := Outbox())
                taken |= handled
                self.follow_up(state, out, check=handled)
        return self.conclude("ran" if taken else "unhandled")

    def end(self) -> None:
        self.stopping = True
        self.disable_port("start", "out")
        self.stopping = False
        assert not self.live, "a stopped graph has nothing active"
