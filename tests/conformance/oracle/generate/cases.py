"""Random calls on random items, with the log that the model gives."""

import itertools
import random
from collections.abc import Iterator

import syntax
from generate.dice import Dice
from generate.families import Family
from generate.graphs import random_graph
from generate.machines import random_machine
from model.build import build_item
from model.run import Run
from syntax import Case, Item, Machine
from world import Unspecified, World

CALLS = 45
FEWEST_EFFECTS = 20
LONGEST_LOG = 600
STEPS = [0, 1, 16, 49, 50, 100, 100, 150, 250, 250, 600, 600, 1700]
# How long `support/timing.rs` runs a time-driven item.
TIMED_RUN = 6000


def random_item(dice: Dice) -> Item:
    return (random_machine if dice.chance(dice.family.machines) else random_graph)(dice, random_item)


def weighted_calls(rng: random.Random, item: Item, run: Run) -> Iterator[tuple[str, float]]:
    """The calls that could come next. Every status gets every call, but a running item gets most."""
    idle = run.subject.status != "Running" and not run.subject.starts_by_itself()
    yield f"update:{rng.choice(STEPS)}", 45
    yield f"advance:{rng.choice(STEPS)}", 12
    yield rng.choice(["send:Poke", f"send:Shout:{rng.randrange(10)}"]), 15
    yield rng.choice(["pause", "pause", "resume", "start", "stop", "reset", "status"]), 7
    yield "wake", 8
    yield rng.choice(["start", "resume"]) if run.subject.status == "Paused" else "restart", 200 if idle else 3
    if timers := [name for name, node in item.nodes.items() if isinstance(node.kind, syntax.Timer)]:
        yield "timers", 10
        yield f"{rng.choice(['extend', 'rewind'])}:{rng.choice(list(run.timers()) or timers)}", 3
    if item.has_vars:
        yield rng.choice(["count", f"count:{rng.randrange(10)}"]), 4
    if isinstance(item, Machine):
        state = rng.choice([name for name, node in item.nodes.items() if node.is_state])
        yield f"switch:{state}", 5
        yield f"switch_by_tag:{rng.choice([state, state, 'nowhere'])}", 2
        if item.jumps:
            skipped = [hook for hook in ("skip_exit", "skip_enter") if rng.random() < 0.3]
            yield ":".join(["jump", rng.choice(list(item.jumps)), *skipped]), 8
        if "timed" in item.options:
            yield "time", 6


def scripted(rng: random.Random, item: Item) -> Case | None:
    """Leaves out each call whose result the language does not fix."""
    calls = [] if "auto_start" in item.options else ["start"]
    run = Run(item, calls)
    while len(calls) < CALLS and len(run.world.log) < LONGEST_LOG:
        choices, weights = zip(*weighted_calls(rng, item, run))
        (call,) = rng.choices(choices, weights)
        try:
            run.call(call)
            calls.append(call)
        except Unspecified:
            run = Run(item, calls)
    run.call("stop")
    log = run.world.log
    return Case(item, [*calls, "stop"], log) if len(calls) + FEWEST_EFFECTS < len(log) <= LONGEST_LOG else None


def suits_a_timed_run(item: Item) -> bool:
    """It nests and keeps busy by itself. A cycle of zero delays, where `advance` has to give up, is `Unspecified`."""
    if not any(isinstance(node.kind, syntax.Nested) for node in item.nodes.values()):
        return False
    # Not through `Run`, whose entries for the calls would give other rolls than the timed runs get.
    subject = build_item(item, world := World())
    subject.start()
    subject.advance(0)
    at_once = len(world.log)
    subject.advance(TIMED_RUN)
    return len(world.log) - at_once > FEWEST_EFFECTS


def random_cases(family: Family, seed: int) -> Iterator[Case]:
    rng, ids = random.Random(seed), itertools.count(1)
    while True:
        item = random_item(Dice(rng, ids, family, family.depth))
        try:
            case = scripted(rng, item) if not family.time_driven or suits_a_timed_run(item) else None
        except Unspecified:
            continue
        if case:
            case.time_driven = family.time_driven
            yield case
