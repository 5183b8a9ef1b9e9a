"""Random calls on random items, with the log that the model gives."""

import itertools
import random
from collections.abc import Iterator

import syntax
from generate.dice import Dice
from generate.families import Family, Feature
from generate.graphs import random_graph
from generate.machines import random_machine
from generate.twins import with_nested_machines
from model.run import Run
from model.timeline import slept
from syntax import Case, Item, Machine
from world import Unspecified

CALLS = 45
FEWEST_EFFECTS = 20
LONGEST_LOG = 600
STEPS = [0, 1, 16, 49, 50, 100, 100, 150, 250, 250, 600, 600, 1700]


def random_item(dice: Dice) -> Item:
    outermost, nested = dice.family.machines
    return (random_machine if dice.chance(outermost if dice.is_outermost else nested) else random_graph)(
        dice, random_item
    )


def has_blocks(item: Item) -> bool:
    return any(node.is_block for node in item.nodes.values())


def weighted_calls(rng: random.Random, item: Item, run: Run) -> Iterator[tuple[str, float]]:
    """The calls that could come next. Every status gets every call, but a running item gets most."""
    idle = run.subject.status != "Running" and not run.subject.starts_by_itself()
    yield f"update:{rng.choice(STEPS)}", 45
    yield f"advance:{rng.choice(STEPS)}", 12
    yield rng.choice(["send:Poke", f"send:Shout:{rng.randrange(10)}"]), 15
    yield rng.choice(["pause", "pause", "resume", "start", "stop", "reset", "status"]), 7
    yield "wake", 8
    yield f"flags:{rng.randrange(16)}", 4
    yield rng.choice(["start", "resume"]) if run.subject.status == "Paused" else "restart", 200 if idle else 3
    if timers := [name for name, node in item.nodes.items() if isinstance(node.kind, syntax.Timer)]:
        running = [timer.node.name for timer in run.timers()]
        yield "timers", 10
        yield f"{rng.choice(['extend', 'rewind'])}:{rng.choice(running or timers)}", 3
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
        if has_blocks(item):
            yield "leaf", 3
        if any(rule.defers for rule in item.rules):
            yield rng.choice(["send:Poke", f"send:Shout:{rng.randrange(10)}"]), 25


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


def with_nested(item: Item) -> Iterator[Item]:
    yield item
    for node in item.nodes.values():
        if isinstance(node.kind, syntax.Nested):
            yield from with_nested(node.kind.item)


def suits(item: Item, family: Family) -> bool:
    """A timed one must keep busy. A cycle of zero delays, where `advance` has to give up, is `Unspecified`."""
    if isinstance(item, Machine) and Feature.HIERARCHY in family.always and not has_blocks(item):
        return False
    return not family.timed or len({time for time, _ in slept(item)}) > FEWEST_EFFECTS // 2


def timed_properties(item: Item, family: Family) -> list[str]:
    checks = ["assert_sleeping_misses_nothing"]
    if not family.polling:
        checks.append("assert_advances_alike_at_any_frame_rate")
        # `update` takes a whole sleep from a kept state that it interrupts, and `update_on_transition` gives it twice.
        items = list(with_nested(item))
        keeps = any(node.keep for inner in items for node in inner.nodes.values())
        if not keeps and not any("update_on_transition" in inner.options for inner in items):
            checks.append("assert_sleeping_with_update_equals_polling")
    return checks


def random_cases(family: Family, seed: int) -> Iterator[Case]:
    rng, ids = random.Random(seed), itertools.count(1)
    while True:
        item = random_item(Dice(rng, ids, family, family.depth))
        try:
            case = scripted(rng, item) if suits(item, family) else None
        except Unspecified:
            continue
        if case:
            case.properties = timed_properties(item, family) if family.timed else []
            case.twin = with_nested_machines(item) if family.twinned and isinstance(item, Machine) else None
            yield case
