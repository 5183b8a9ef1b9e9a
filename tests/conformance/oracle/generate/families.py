"""The families of random cases, each a choice of nodes and features."""

from dataclasses import dataclass, replace
from enum import Enum, auto


class Feature(Enum):
    """Each item draws about half of its family's features, since generated code differs by what is absent."""

    ABORTS = auto()
    ARGUMENTS = auto()
    AUTO = auto()
    BLOCKS = auto()
    CHECK_FIRST = auto()
    CHOICES = auto()
    CROSSING = auto()
    DEFER = auto()
    HALTS = auto()
    HIERARCHY = auto()
    HISTORY = auto()
    IF_LET = auto()
    IN = auto()
    INDICES = auto()
    JOINS = auto()
    JUMPS = auto()
    KEEP = auto()
    MERGES = auto()
    NAMED_STATES = auto()
    ON_CHANGE = auto()
    OUTCOME = auto()
    OWNERS = auto()
    PHASES = auto()
    POOLS = auto()
    PULL = auto()
    REASONS = auto()
    REGIONS = auto()
    REQUIRED = auto()
    RESTARTS = auto()
    SETTLE = auto()
    SHARED_DATA = auto()
    UNTIL = auto()
    UPDATE = auto()
    VARS = auto()
    VERDICTS = auto()
    WHILE = auto()
    WITH_HOOKS = auto()
    ZERO_TIMES = auto()


# What plain items do without. They keep families of their own, since the code for them is generated apart.
BLOCK_FEATURES = frozenset(
    {Feature.HIERARCHY, Feature.CROSSING, Feature.REGIONS, Feature.HISTORY, Feature.IN, Feature.SHARED_DATA}
)
COMPLETION_FEATURES = frozenset({Feature.SETTLE, Feature.PULL, Feature.DEFER})
GUARD_FEATURES = frozenset({Feature.IF_LET, Feature.WHILE, Feature.VERDICTS, Feature.REQUIRED})
NODE_FEATURES = frozenset({Feature.UNTIL, Feature.JOINS, Feature.POOLS})
PLAIN = frozenset(Feature) - BLOCK_FEATURES - COMPLETION_FEATURES - GUARD_FEATURES - NODE_FEATURES


@dataclass(frozen=True)
class Family:
    graph_nodes: dict[str, int]
    machine_nodes: dict[str, int]
    features: frozenset[Feature]
    depth: int
    most_nodes: int
    # The share of machines among the outermost items, and among the nested ones.
    machines: tuple[float, float]
    # The features that the outermost item always has.
    always: frozenset[Feature] = frozenset()
    # The share of items that may hold something that is looked at in every update.
    polling: float = 1
    # Whether cases are also run against themselves, with time cut in other ways.
    timed: bool = False
    # Whether cases are also run against the nested machines that their blocks replace.
    twinned: bool = False

    def without(self, features: frozenset[Feature]) -> "Family":
        return replace(self, features=self.features - features, always=self.always - features)


MIXED = Family(
    graph_nodes={
        **{"Probe": 6, "timer": 7, "action": 6, "tick": 3, "repeat": 2, "condition": 2, "inline": 2, "finishing": 1},
        **{"Stance": 2, "watch": 2, "listen": 3, "Fuse": 1, "Stopwatch": 1, "nested": 5},
    },
    machine_nodes={
        **{"Probe": 4, "inline": 8, "finishing": 2, "timer": 3, "tick": 1, "repeat": 1},
        **{"Stance": 1, "Fuse": 1, "Stopwatch": 1, "nested": 6},
    },
    features=PLAIN,
    depth=2,
    most_nodes=12,
    machines=(0.45, 0.45),
)

# Nothing here is polled but a zero period, so the timers catch up lazily, and phases can share storage.
BUILT_INS = Family(
    graph_nodes={
        **{"timer": 14, "tick": 4, "repeat": 3, "action": 6, "condition": 4, "listen": 2, "nested": 1},
        **{"join": 4, "verdict": 3},
    },
    machine_nodes={},
    features=PLAIN - {Feature.UPDATE, Feature.WITH_HOOKS} | {Feature.JOINS, Feature.POOLS, Feature.VERDICTS},
    depth=1,
    most_nodes=16,
    machines=(0, 0),
)

STATECHARTS = replace(
    MIXED,
    machine_nodes={**MIXED.machine_nodes, "inline": 12, "nested": 3},
    features=frozenset(Feature),
    depth=1,
    machines=(1, 0.6),
    always=frozenset({Feature.HIERARCHY, Feature.CROSSING}),
)

# Machines without blocks, and graphs, with the forms that need none.
ABILITIES = replace(
    MIXED,
    graph_nodes={**MIXED.graph_nodes, "nested": 3, "until": 4, "join": 6, "verdict": 4},
    features=frozenset(Feature) - BLOCK_FEATURES,
    depth=1,
    machines=(0.35, 0.35),
    always=NODE_FEATURES,
)

# A nested machine has vars, an `on_change`, a `halt` and kept states of its own, and settles within its own calls.
TWINS = replace(
    STATECHARTS,
    features=(PLAIN | GUARD_FEATURES | {Feature.HIERARCHY}) - {Feature.VARS, Feature.ON_CHANGE},
    always=frozenset({Feature.HIERARCHY}),
    twinned=True,
)

# In a timed family, nothing reads or rewinds a timer, whose visit may still be to come. Nor is a held input taken on
# account of a guard, a delay or a nested item, since it is offered again in each update, however many there are.
#
# Here nothing acts or is read once in each update either, so the frame rate must make no difference. That rules out
# update hooks, `check`, watches, zero periods and polled guards, and `auto_restart`, which drops the time left over.
TIME_DRIVEN = Family(
    graph_nodes={
        **{"timer": 10, "tick": 4, "repeat": 3, "action": 6, "condition": 2, "inline": 1, "Fuse": 1, "listen": 2},
        **{"nested": 6, "join": 3, "verdict": 2},
    },
    machine_nodes={"inline": 6, "timer": 4, "repeat": 1, "Fuse": 2, "nested": 5},
    features=PLAIN - {Feature.AUTO},
    depth=2,
    most_nodes=9,
    machines=(0.55, 0.55),
    polling=0,
    timed=True,
)

TIMED_STATECHARTS = replace(
    TIME_DRIVEN,
    machine_nodes={**TIME_DRIVEN.machine_nodes, "nested": 2},
    features=frozenset(Feature) - {Feature.AUTO},
    depth=1,
    machines=(0.7, 0.5),
    always=frozenset({Feature.HIERARCHY, Feature.CROSSING, Feature.JOINS, Feature.POOLS}),
)

# All that those two leave out, which sleeping must still not miss.
SLEEPERS = replace(
    TIME_DRIVEN,
    graph_nodes={**TIME_DRIVEN.graph_nodes, "Probe": 1, "watch": 1, "until": 2, "finishing": 1},
    machine_nodes={**TIME_DRIVEN.machine_nodes, "Probe": 1, "finishing": 1},
    features=frozenset(Feature),
    depth=1,
    always=frozenset({Feature.AUTO, Feature.CHECK_FIRST, Feature.KEEP}),
    polling=0.4,
)

FAMILIES = {
    "mixed": MIXED,
    "built_ins": BUILT_INS,
    "statecharts": STATECHARTS,
    "abilities": ABILITIES,
    "twins": TWINS,
    "time_driven": TIME_DRIVEN,
    "timed_statecharts": TIMED_STATECHARTS,
    "sleepers": SLEEPERS,
}
