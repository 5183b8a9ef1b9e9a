"""A graph or machine as data, which the model runs and `rust.py` writes out."""

from dataclasses import dataclass, field
from typing import Literal

from effects import Block
from expressions import Ending, Number, Test, Time

OUTCOMES = ["Win", "Lose"]
LIFECYCLE_PORTS = ["on_activate", "on_deactivate", "on_abort", "subgraph"]
POWER = 3


@dataclass(frozen=True)
class Pattern:
    variant: Literal["Poke", "Shout"]
    binds: bool = False


@dataclass
class Action:
    block: Block


@dataclass
class Condition:
    test: Test


@dataclass
class Choice:
    pass


@dataclass
class Watch:
    test: Test


@dataclass
class Listen:
    pattern: Pattern
    guard: Test | None = None
    block: Block = ()
    peek: bool = False


@dataclass
class Inline:
    finishes: bool = False


@dataclass
class Timer:
    duration: Time


@dataclass
class Tick:
    period: Time
    max_catch_up: int | None = None


@dataclass
class Repeat:
    period: Time
    times: int | None = None


@dataclass
class Custom:
    """One of the typed states in `support/states.rs`."""

    type: Literal["Probe", "Stance", "Fuse", "Stopwatch"]


@dataclass
class Nested:
    item: "Item"
    power: Number | None = None


Kind = Action | Condition | Choice | Watch | Listen | Inline | Timer | Tick | Repeat | Custom | Nested


@dataclass
class Hooks:
    enter: Block = ()
    update: Block = ()
    exit: Block = ()


@dataclass
class Parameter:
    default: int | None = None


@dataclass
class Node:
    name: str
    id: int
    kind: Kind
    parameter: Parameter | None = None
    hooks: Hooks = field(default_factory=Hooks)
    keep: bool = False
    only_switched_to: bool = False

    @property
    def is_state(self) -> bool:
        return not isinstance(self.kind, Action | Condition | Choice)

    @property
    def needs_argument(self) -> bool:
        return self.parameter is not None and self.parameter.default is None

    @property
    def exits(self) -> list[str]:
        match self.kind:
            case Inline(finishes=True) | Custom("Probe"):
                return OUTCOMES
            case Timer() | Repeat() | Custom("Fuse"):
                return ["Done"]
            case Nested(item):
                return item.exits
        return []

    @property
    def events(self) -> list[str]:
        match self.kind:
            case Tick() | Repeat():
                return ["Fired"]
            case Listen():
                return ["Heard"]
            case Custom("Probe"):
                return ["Ping", "Pong"]
        return []

    @property
    def subgraphs(self) -> list[str]:
        match self.kind:
            case Watch():
                return ["true", "false"]
            case Custom("Probe"):
                return ["Left", "Right"]
            case Custom("Stance"):
                return ["Calm", "Fierce"]
        return []

    @property
    def outputs(self) -> list[str]:
        """In index order."""
        if self.is_state:
            return [*LIFECYCLE_PORTS, *self.exits, *self.events, *self.subgraphs]
        return ["out"] if isinstance(self.kind, Action) else ["true", "false"]


Inlet = Literal["in", "abort", "restart"]


@dataclass(eq=False)
class Target:
    node: str
    argument: Number | None = None
    inlet: Inlet = "in"


@dataclass(eq=False)
class Halt:
    value: Ending


@dataclass
class Wire:
    """One statement. `start` and actions have the port "out", and "_" stands for the exits without a wire."""

    source: str
    port: str
    targets: list[Target | Halt]
    block: Block = ()
    binds: bool = False
    reasons: tuple[str, ...] = ()
    by_index: bool = False


@dataclass
class Rule:
    """`sources` is states, one choice, `["start"]` or `["_"]`."""

    sources: list[str]
    target: Target | Halt | None
    excepted: list[str] = field(default_factory=list)
    exit: str | None = None
    binds: bool = False
    on: Pattern | None = None
    after: Time | None = None
    guard: Test | None = None
    block: Block = ()

    @property
    def is_wildcard(self) -> bool:
        return self.sources == ["_"]

    def leaves(self, state: str) -> bool:
        return state not in self.excepted if self.is_wildcard else state in self.sources

    def leads_to(self, node: str) -> bool:
        return isinstance(self.target, Target) and self.target.node == node


@dataclass(eq=False, kw_only=True)
class Declarations:
    """What graphs and machines share. Without `has_outcome`, an item has no `-> Outcome`."""

    name: str
    nodes: dict[str, Node]
    has_outcome: bool = True
    has_vars: bool = False
    options: list[str] = field(default_factory=list)
    update: Block = ()


@dataclass(eq=False, kw_only=True)
class Graph(Declarations):
    wires: list[Wire]
    complete: Ending

    @property
    def exits(self) -> list[str]:
        return OUTCOMES if self.has_outcome else ["Done"]


@dataclass(eq=False, kw_only=True)
class Machine(Declarations):
    rules: list[Rule]
    jumps: dict[str, Target] = field(default_factory=dict)
    on_change: Block = ()

    @property
    def exits(self) -> list[str]:
        if self.has_outcome:
            return OUTCOMES
        return ["Done"] if any(isinstance(rule.target, Halt) for rule in self.rules) else []


Item = Graph | Machine


@dataclass
class Case:
    """An item, the calls to make on it, and the log that they must give."""

    item: Item
    calls: list[str]
    expected: list[str]
    detailed: bool = True
    time_driven: bool = False
