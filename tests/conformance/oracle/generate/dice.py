"""Random expressions and blocks for one item."""

import random
from collections.abc import Iterator, Sequence

from effects import Block, Count, Effect, Show, TimerVerb
from expressions import Chance, Constant, Ending, Number, Odd, Roll, Span, Test, Time, Var
from generate.families import Family, Feature
from syntax import Halt, Inlet, Node, Pattern, Target

# The numbers that are in scope, besides the item's vars.
Names = Sequence[Number]

TIMER_VERBS: list[TimerVerb] = ["read", "extend", "rewind"]


class Dice:
    def __init__(self, rng: random.Random, ids: Iterator[int], family: Family, depth: int) -> None:
        self.rng, self.ids, self.family, self.depth = rng, ids, family, depth
        self.features = {feature for feature in Feature if feature in family.features and self.chance(0.5)}
        self.vars: Names = [Var("count"), Var("count"), Var("power")] if self.has(Feature.VARS) else []
        self.polls = not family.time_driven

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

    def auto_options(self) -> list[str]:
        return [option for option in ("auto_start", "auto_restart") if self.has(Feature.AUTO, 0.5)]
