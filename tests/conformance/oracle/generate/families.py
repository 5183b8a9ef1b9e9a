"""The families of random cases, each a choice of nodes and features."""

from dataclasses import dataclass
from enum import Enum, auto


class Feature(Enum):
    """Each item draws about half of its family's features, since generated code differs by what is absent."""

    ABORTS = auto()
    ARGUMENTS = auto()
    AUTO = auto()
    BLOCKS = auto()
    CHECK_FIRST = auto()
    CHOICES = auto()
    HALTS = auto()
    INDICES = auto()
    JUMPS = auto()
    KEEP = auto()
    MERGES = auto()
    NAMED_STATES = auto()
    ON_CHANGE = auto()
    OUTCOME = auto()
    OWNERS = auto()
    PHASES = auto()
    REASONS = auto()
    RESTARTS = auto()
    UPDATE = auto()
    VARS = auto()
    WITH_HOOKS = auto()
    ZERO_TIMES = auto()


@dataclass(frozen=True)
class Family:
    graph_nodes: dict[str, int]
    machine_nodes: dict[str, int]
    features: frozenset[Feature]
    depth: int
    most_nodes: int
    machines: float
    time_driven: bool = False


MIXED = Family(
    graph_nodes={
        **{"Probe": 6, "timer": 7, "action": 6, "tick": 3, "repeat": 2, "condition": 2, "inline": 2, "finishing": 1},
        **{"Stance": 2, "watch": 2, "listen": 3, "Fuse": 1, "Stopwatch": 1, "nested": 5},
    },
    machine_nodes={
        **{"Probe": 4, "inline": 8, "finishing": 2, "timer": 3, "tick": 1, "repeat": 1},
        **{"Stance": 1, "Fuse": 1, "Stopwatch": 1, "nested": 6},
    },
    features=frozenset(Feature),
    depth=2,
    most_nodes=12,
    machines=0.45,
)

# Nothing here is polled but a zero period, so the timers catch up lazily, and phases can share storage.
BUILT_INS = Family(
    graph_nodes={"timer": 14, "tick": 4, "repeat": 3, "action": 6, "condition": 4, "listen": 2, "nested": 1},
    machine_nodes={},
    features=frozenset(Feature) - {Feature.UPDATE, Feature.WITH_HOOKS},
    depth=1,
    most_nodes=16,
    machines=0,
)

# Items whose effects must not depend on how time is cut into updates. That rules out:
# - whatever acts or is read once per update: update hooks, `check`, watches, zero periods and polled guards;
# - `update_on_transition`, which gives the new state a step that the old one has already used;
# - reading or rewinding a timer in a graph's block, since its visit may still be to come;
# - keeping a timer that can miss the step in which it is interrupted: under `check_first`, or in a nested item;
# - `auto_restart`, since the time left over at the end is dropped.
TIME_DRIVEN = Family(
    graph_nodes={"timer": 10, "tick": 4, "repeat": 3, "action": 6, "condition": 2, "inline": 1, "Fuse": 1, "nested": 6},
    machine_nodes={"inline": 6, "timer": 3, "repeat": 1, "Fuse": 1, "nested": 7},
    features=frozenset(Feature) - {Feature.UPDATE, Feature.AUTO},
    depth=2,
    most_nodes=9,
    machines=0.55,
    time_driven=True,
)

FAMILIES = {"mixed": MIXED, "built_ins": BUILT_INS, "time_driven": TIME_DRIVEN}
