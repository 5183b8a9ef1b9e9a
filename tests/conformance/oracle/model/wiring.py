"""What the macro works out from a graph's wires."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from syntax import Graph, Target, Wire


class Edge(NamedTuple):
    source: str
    port: str
    target: Target


def reach(source: str, edges: Iterable[Edge]) -> set[str]:
    pairs = [(edge.source, edge.target.node) for edge in edges]
    seen = {source}
    while fresh := {target for origin, target in pairs if origin in seen} - seen:
        seen |= fresh
    return seen


class Wiring:
    def __init__(self, graph: Graph) -> None:
        self.statements: dict[tuple[str, str], list[Wire]] = {}
        wired = {(wire.source, wire.port) for wire in graph.wires}
        for wire in graph.wires:
            ports = [wire.port]
            if wire.port == "_":
                ports = [port for port in graph.nodes[wire.source].exits if (wire.source, port) not in wired]
            for port in ports:
                self.statements.setdefault((wire.source, port), []).append(wire)

        edges = [edge for source, port in self.statements for edge in self.edges_from(source, port)]
        self.inputs = [edge for edge in edges if edge.target.inlet != "abort"]
        aborts = [edge for edge in edges if edge.target.inlet == "abort"]
        self.deferred = {edge for edge in aborts if edge.source in reach(edge.target.node, edges)}
        self.order = self.update_order([node.name for node in graph.nodes.values() if node.is_state])
        self.owned = {name: self.owned_by(name) for name in self.order}

    def wires_from(self, source: str, port: str) -> list[Wire]:
        return self.statements.get((source, port), [])

    def edges_from(self, source: str, port: str) -> list[Edge]:
        targets = (target for wire in self.wires_from(source, port) for target in wire.targets)
        return [Edge(source, port, target) for target in targets if isinstance(target, Target)]

    def edges_into(self, node: str) -> set[Edge]:
        return {edge for edge in self.inputs if edge.target.node == node}

    def update_order(self, states: list[str]) -> list[str]:
        below = {name: reach(name, self.inputs) - {name} for name in states}
        order: list[str] = []
        while below:
            order.append(next(name for name in below if not any(name in led_to for led_to in below.values())))
            del below[order[-1]]
        return order

    def owned_by(self, owner: str) -> list[str]:
        """The states that only the owner's `subgraph` port leads to."""
        otherwise = reach("start", (edge for edge in self.inputs if (edge.source, edge.port) != (owner, "subgraph")))
        return [name for name in self.order if name not in otherwise]


@lru_cache(maxsize=64)
def wiring_of(graph: Graph) -> Wiring:
    return Wiring(graph)
