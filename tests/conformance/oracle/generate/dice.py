"""Random expressions and blocks for one item."""

import random
from collections.abc import Iterator, Sequence

from effects import Block, Count, Effect, Raise, Show, TimerVerb
from expressions import Bound, Chance, Constant, Ending, Flag, Guard, Let, Number, Odd, Roll, Span, Test, Time, Var
from generate.families import Family, Feature
from syntax import Halt, Inlet, Node, Pattern, Target
from world import Input

# The numbers that are in scope, besides the item's vars.
Names = Sequence[Number]

TIMER_VERBS: list[TimerVerb] = ["read", "extend", "rewind"]
FOUND = Bound("found")


def bound_by(guard: Guard | None) -> Names:
    return [FOUND] if isinstance(guard, Let) else []


class Dice:
    def __init__(self, rng: random.Random, ids: Iterator[int], family: Family, depth: int) -> None:
        self.rng, self.ids, self.family, self.depth = rng, ids, family, depth
        self.features = {feature for feature in Feature if feature in family.features and self.chance(0.5)}
        self.is_outermost = depth == family.depth
        if self.is_outermost:
            self.features |= family.always
        self.vars: Names = [Var("count"), Var("count"), Var("power")] if self.has(Feature.VARS) else []
        self.polls = self.chance(family.polling)
        self.reads_timers = not family.timed

    def for_nested_item(self) -> "Dice":
        return Dice(self.rng, self.ids, self.family, self.depth - 1)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def has(self, feature: Feature, probability: float = 1) -> bool:
        return feature in self.features and self.chance(probability)

    def id(self) -> int:
        return next(self.ids)

    def number(self, names: Names = ()) -> Number:
        if names and self.chance(0.6):
            return self.rng.choice(names)
        return self.rng.choice([Constant(self.rng.randrange(10)), Roll(self.id(), 10), *self.vars])

    def test(self, sides: int, names: Names = ()) -> Test:
        """Holds about once in `sides`."""
        if sides == 2 and (names or self.vars) and self.chance(0.5):
            return Odd(self.rng.choice(names or self.vars))
        return Chance(Roll(self.id(), sides))

    def flag(self) -> Flag:
        return Flag(self.rng.randrange(4))

    def guard(self, sides: int, names: Names = ()) -> Guard:
        test = self.test(sides, names)
        if not self.has(Feature.IF_LET, 0.5):
            return test
        return Let(test, self.number(names), Odd(FOUND) if self.chance(0.25) else None)

    def time(self, names: Names = (), may_be_zero: bool = True) -> Time:
        if (names or self.vars) and self.chance(0.25):
            return Span(self.rng.choice([*names, *self.vars]))
        if may_be_zero and self.has(Feature.ZERO_TIMES, 0.2):
            return Constant(0)
        return Constant(self.rng.choice([100, 100, 250, 250, 330, 500, 1000]))

    def block(self, first: Effect, names: Names = ()) -> Block:
        """Shows every name, so that none is unused."""
        effects = [first, *map(Show, names)]
        if self.vars and self.chance(0.4):
            effects.append(Count())
        if self.vars and self.chance(0.2):
            effects.append(Show(Var("count")))
        if self.has(Feature.PULL, 0.1):
            effects.append(Raise(self.rng.choice([Input("Poke"), Input("Shout", self.rng.randrange(10))])))
        return tuple(effects)

    def pattern(self) -> Pattern:
        return self.rng.choice([Pattern("Poke"), Pattern("Poke"), Pattern("Shout"), Pattern("Shout", binds=True)])

    def target(self, node: Node, names: Names = (), inlet: Inlet = "in") -> Target:
        passes = inlet != "abort" and node.parameter and (node.needs_argument or self.chance(0.5))
        return Target(node.name, self.number(names) if passes else None, inlet)

    def ending(self, names: Names = ()) -> Ending:
        if not self.has(Feature.OUTCOME):
            return Ending("Done")
        return Ending("Win", self.number(names)) if self.chance(0.6) else Ending("Lose")

    def halt(self, names: Names = ()) -> Halt:
        return Halt(self.ending(names))

    def requires_power(self) -> bool:
        """The outermost item must be `Default`."""
        return self.has(Feature.VARS) and self.has(Feature.REQUIRED) and not self.is_outermost

    def auto_options(self) -> list[str]:
        return [option for option in ("auto_start", "auto_restart") if self.has(Feature.AUTO, 0.5)]
