"""The recorded cases: graphs with the logs that Forge produced when it ran them."""

import json
from pathlib import Path
from typing import TypedDict

from effects import Note, NoteExit, NoteUpdate
from expressions import Chance, Constant, Ending, Roll
from syntax import (
    Action,
    Case,
    Condition,
    Custom,
    Graph,
    Halt,
    Hooks,
    Inlet,
    Inline,
    Kind,
    Node,
    Target,
    Tick,
    Timer,
    Wire,
)

ENDINGS = {"Win": Ending("Win", Constant(0)), "Lose": Ending("Lose")}


class RecordedNode(TypedDict, total=False):
    name: str
    type: str
    id: int
    ms: int


def node(recorded: RecordedNode) -> Node:
    ident, time = recorded["id"], Constant(recorded.get("ms", 0))
    kinds: dict[str, Kind] = {
        "action": Action((Note("a", ident),)),
        "condition": Condition(Chance(Roll(ident, 2))),
        "timer": Timer(time),
        "tick": Tick(time),
        "probe": Custom("Probe"),
        "stance": Custom("Stance"),
        "plain": Inline(),
    }
    made = Node(recorded["name"], ident, kinds[recorded["type"]])
    if isinstance(made.kind, Inline):
        made.hooks = Hooks((Note("+", ident),), (NoteUpdate(ident),), (NoteExit(ident),))
    return made


def target(name: str, inlet: Inlet) -> Target | Halt:
    """A halt is recorded with its value in the place of the inlet."""
    return Halt(ENDINGS[inlet]) if name == "halt" else Target(name, inlet=inlet)


def case(line: str) -> Case:
    recorded = json.loads(line)
    item = recorded["item"]
    nodes = {made.name: made for made in map(node, item["nodes"])}
    wires = [Wire(source, port, [target(name, inlet)]) for source, port, name, inlet in item["wires"]]
    wired = {(wire.source, wire.port) for wire in wires}
    for name, made in nodes.items():
        if len(made.exits) > 1 and any((name, port) not in wired for port in made.exits):
            wires.append(Wire(name, "_", []))
    graph = Graph(name=item["name"], nodes=nodes, wires=wires, complete=ENDINGS[item["complete"]])
    calls = [":".join(map(str, call)) for call in recorded["calls"]]
    return Case(graph, calls, recorded["expected"].split(" "), detailed=False)


def cases() -> list[Case]:
    return [case(line) for line in Path(__file__).with_name("forge.jsonl").read_text().splitlines()]
