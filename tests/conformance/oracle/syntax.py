"""A graph or machine as data, which the model runs and `rust.py` writes out."""

from dataclasses import dataclass, field
from typing import Literal

from effects import Block
from expressions import Ending, Guard, Number, Test, Time

OUTCOMES = ["Win", "Lose"]
LIFECYCLE_PORTS = ["on_activate", "on_deactivate", "on_abort", "subgraph"]
POWER = 3
# The exit types of choices that work something out, with their ports.
VERDICTS = {"Outcome": OUTCOMES, "Option<u32>": ["Some", "None"], "Result<u32, u32>": ["Ok", "Err"]}
# Stands for the machine itself, where a block is named.
ROOT = ""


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
    """With a type from `VERDICTS`, it works something out."""

    type: str | None = None


@dataclass
class Join:
    pass


@dataclass
class Until:
    test: Test


@dataclass
class Watch:
    test: Test


@dataclass
class Listen:
    pattern: Pattern
    guard: Guard | None = None
    block: Block = ()
    peek: bool = False


@dataclass
class Inline:
    finishes: bool = False


@dataclass
class Composite:
    """What the manual calls a block: an inline state that holds states."""

    parallel: bool = False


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


Instant = Action | Condition | Choice | Join
Kind = Instant | Watch | Listen | Until | Inline | Composite | Timer | Tick | Repeat | Custom | Nested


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
    parent: str = ROOT
    pool: int | None = None

    @property
    def is_state(self) -> bool:
        return not isinstance(self.kind, Instant)

    @property
    def is_block(self) -> bool:
        return isinstance(self.kind, Composite)

    @property
    def needs_argument(self) -> bool:
        return self.parameter is not None and self.parameter.default is None

    @property
    def exits(self) -> list[str]:
        match self.kind:
            case Inline(finishes=True) | Custom("Probe"):
                return OUTCOMES
            case Timer() | Repeat() | Custom("Fuse") | Until():
                return ["Done"]
            case Choice(str(verdict)):
                return VERDICTS[verdict]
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
        return ["true", "false"] if isinstance(self.kind, Condition) else self.exits or ["out"]


Inlet = Literal["in", "abort", "restart"]
Resume = Literal["", "resume", "resume_deep"]


@dataclass(eq=False)
class Target:
    node: str
    argument: Number | None = None
    inlet: Inlet = "in"
    resume: Resume = ""


@dataclass(eq=False)
class Halt:
    value: Ending


@dataclass
class Wire:
    """One statement. `start`, actions and joins have the port "out", and "_" stands for the exits without a wire."""

    source: str
    port: str
    targets: list[Target | Halt]
    block: Block = ()
    binds: bool = False
    reasons: tuple[str, ...] = ()
    by_index: bool = False


@dataclass(frozen=True)
class Presence:
    """One test of an `in`."""

    state: str
    active: bool


@dataclass(eq=False)
class Rule:
    """`sources` is states, one choice, `["start"]` or `["_"]`. With `sustained`, the guard is a `while`."""

    sources: list[str]
    target: Target | Halt | None
    written_in: str = ROOT
    further_targets: list[Target] = field(default_factory=list)
    excepted: list[str] = field(default_factory=list)
    exit: str | None = None
    binds: bool = False
    on: Pattern | None = None
    after: Time | None = None
    tests: tuple[Presence, ...] = ()
    guard: Guard | None = None
    sustained: bool = False
    defers: bool = False
    # The age at which a held input is dropped. Its `for` is one nanosecond less.
    dropped_at: int | None = None
    block: Block = ()

    @property
    def is_wildcard(self) -> bool:
        return self.sources == ["_"]

    @property
    def is_start(self) -> bool:
        return self.sources == ["start"]

    @property
    def targets(self) -> list[Target]:
        return [self.target, *self.further_targets] if isinstance(self.target, Target) else []

    @property
    def target_names(self) -> list[str]:
        return [target.node for target in self.targets]


@dataclass(eq=False, kw_only=True)
class Declarations:
    """What graphs and machines share. Without `has_outcome`, an item has no `-> Outcome`."""

    name: str
    nodes: dict[str, Node]
    has_outcome: bool = True
    has_vars: bool = False
    requires_power: bool = False
    pulls: bool = False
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
    room: int | None = None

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
    # The names of further checks in `support/` that the item must pass.
    properties: list[str] = field(default_factory=list)
    # The same machine, with a nested machine in the place of each block.
    twin: Machine | None = None
