"""Random rules for a machine."""

import syntax
from effects import Note, UseTimer
from expressions import Bound, Constant, Field, Number, Span, Time
from generate.dice import TIMER_VERBS, Dice, bound_by
from generate.families import Feature
from generate.nodes import ARGUMENT, own_fields
from generate.targets import Router
from syntax import Node, Presence, Rule
from tree import Tree
from world import WITH_PAYLOAD


def may_hide(earlier: Rule, later: Rule, tree: Tree) -> bool:
    """Errs towards yes, since a rule that is wholly hidden does not compile."""
    if (earlier.on and earlier.on.variant) != (later.on and later.on.variant) or (earlier.defers and not later.defers):
        return False
    if set(tree.sources(earlier)).isdisjoint(tree.sources(later)):
        return False
    if (earlier.guard and earlier.guard != later.guard) or (earlier.tests and earlier.tests != later.tests):
        return False
    if isinstance(earlier.after, Span):
        return earlier.after == later.after
    wait = earlier.after.value if earlier.after else 0
    return wait <= (later.after.value if isinstance(later.after, Constant) else 0)


class Ruler:
    def __init__(self, dice: Dice, tree: Tree) -> None:
        self.dice, self.rng, self.tree, self.nodes = dice, dice.rng, tree, tree.nodes
        self.router = Router(dice, tree)
        self.blocks = tree.in_written_order()

    def draw_up(self) -> list[Rule]:
        states = [node for node in self.nodes.values() if node.is_state]
        exclusive = [block for block in self.blocks if not self.tree.is_parallel(block)]
        triggered = [rule for state in states for rule in self.state_rules(state)]
        triggered += [rule for block in exclusive for rule in self.shared_rules(block)]
        self.rng.shuffle(triggered)
        rules: list[Rule] = []
        for rule in self.in_written_order(triggered):
            if not any(may_hide(earlier, rule, self.tree) for earlier in rules):
                rules.append(rule)
        for node in self.nodes.values():
            rules += self.exit_rules(node) if node.is_state or node.exits else self.branches(node.name, node.parent)
        for block in exclusive:
            rules += self.branches("start", block)
        return self.in_written_order(rules)

    def in_written_order(self, rules: list[Rule]) -> list[Rule]:
        return sorted(rules, key=lambda rule: self.blocks.index(rule.written_in))

    # The parts of one rule.

    def place(self, level: str) -> str:
        """Where to write a rule whose source is in that block."""
        return self.rng.choice(self.blocks) if self.dice.has(Feature.CROSSING, 0.25) else level

    def source(self, rule: Rule) -> Node | None:
        return self.nodes.get(rule.sources[0]) if len(rule.sources) == 1 else None

    def fields_around(self, rule: Rule) -> list[Field]:
        level = self.router.level(rule)
        blocks = [level, *self.tree.ancestors(level)] if level else []
        return [field for block in blocks for field in own_fields(self.nodes[block]) if self.dice.chance(0.5)]

    def names(self, rule: Rule) -> list[Number]:
        names: list[Number] = [*self.fields_around(rule)]
        if source := self.source(rule):
            names += own_fields(source)
            if source.parameter and not source.is_state:
                names.append(ARGUMENT)
        if rule.binds:
            names.append(Bound("won"))
        if rule.on and rule.on.binds:
            names.append(Bound("volume"))
        return names

    def presences(self, name: str, probability: float) -> tuple[Presence, ...]:
        """Tests of states that come and go while this one is active."""
        tree = self.tree
        near = tree.descendants(name) + tree.in_other_regions(name)
        near = [other for other in near if not tree.is_parallel(self.nodes[other].parent)]
        if not near or not self.dice.has(Feature.IN, probability):
            return ()
        first = self.rng.choice(near)
        second = [other for other in near if other in tree.in_other_regions(first)]
        tested = [first, self.rng.choice(second)] if second and self.dice.chance(0.5) else [first]
        return tuple(Presence(state, self.dice.chance(0.75)) for state in tested)

    def complete(self, rule: Rule, odds: int | None = None) -> Rule:
        """Gives a rule that has its trigger a target and perhaps a block, and a guard that holds once in `odds`."""
        dice, names, source = self.dice, self.names(rule), self.source(rule)
        if odds:
            rule.guard = dice.guard(odds, names)
            names += bound_by(rule.guard)
        halts = 0.03 if rule.is_start else 0.12 / len(self.blocks)
        if not self.router.confinement(rule) and dice.has(Feature.HALTS, halts):
            rule.target = dice.halt(names)
        elif not rule.on or dice.chance(0.75):
            self.router.lead(rule, names)
        if names or not rule.target or dice.has(Feature.BLOCKS, 0.7):
            rule.block = dice.block(Note("d", dice.id()), names)
            if source and isinstance(source.kind, syntax.Timer) and dice.reads_timers and dice.chance(0.5):
                stays = not rule.target or (source.keep and not rule.exit)
                rule.block += (UseTimer(source.name, self.rng.choice(TIMER_VERBS) if stays else "read", False),)
        return rule

    def on_input(self, rule: Rule) -> Rule:
        dice = self.dice
        rule.on = dice.pattern()
        is_plain = dice.family.timed and dice.has(Feature.DEFER)
        if not is_plain and dice.chance(0.15):
            rule.after = dice.time(may_be_zero=False)
        return self.complete(rule, None if is_plain else self.rng.choice([None, 2]))

    def deferral(self, rule: Rule) -> Rule:
        dice = self.dice
        rule.on, rule.defers = syntax.Pattern("Poke" if dice.chance(0.5) else "Shout"), True
        rule.dropped_at = self.rng.choice([None, None, 100, 250, 600])
        if not dice.family.timed and dice.chance(0.25):
            rule.guard = dice.test(2)
        return rule

    def after(self, rule: Rule, time: Time, odds: int | None = None) -> Rule:
        rule.after = time
        return self.complete(rule, odds)

    # The rules of one source.

    def state_rules(self, state: Node) -> list[Rule]:
        dice, rules = self.dice, []

        def rule(with_tests: float = 0.25) -> Rule:
            return Rule([state.name], None, self.place(state.parent), tests=self.presences(state.name, with_tests))

        # A region's rule leaves all the regions, and a block's cuts its children short, so both have fewer.
        rarity = 0.15 if self.tree.is_parallel(state.parent) else 0.6 if state.is_block else 1
        if dice.polls and dice.chance(0.4 * rarity):
            rules.append(self.complete(rule(), 6))
        if dice.chance((0.4 if state.exits and not state.keep else 0.9) * rarity):
            time = Constant(self.rng.choice([500, 1000, 1500])) if state.is_block else dice.time(own_fields(state))
            rules.append(self.after(rule(), time))
        if dice.chance(0.2 * rarity):
            rules.append(self.after(rule(), dice.time(may_be_zero=False), 2 if dice.polls else None))
        if (joining := rule(0.4 * rarity)).tests:
            rules.append(self.complete(joining))
        if dice.has(Feature.WHILE, 0.3 * rarity):
            sustained = self.after(rule(), dice.time(may_be_zero=False))
            sustained.sustained, sustained.guard = (
                True,
                dice.test(2) if dice.polls and dice.chance(0.3) else dice.flag(),
            )
            rules.append(sustained)
        if dice.has(Feature.DEFER, 0.35):
            rules.append(self.deferral(rule()))
        return rules + [self.on_input(rule()) for _ in range(self.rng.choice([0, 0, 1, 2])) if dice.chance(rarity)]

    def shared_rules(self, block: str) -> list[Rule]:
        dice, rng, names = self.dice, self.rng, self.tree.children(block)
        if block and dice.chance(0.4):
            return []

        def rule() -> Rule:
            return Rule(["_"], None, block) if dice.chance(0.5) else Rule(rng.sample(names, 2), None, self.place(block))

        polled = [Rule(["_"], None, block) for _ in range(rng.choice([0, 0, 1, 2]) * dice.polls)]
        rules = [self.complete(wildcard, 12) for wildcard in polled]
        if dice.chance(0.4):
            rules.append(self.on_input(rule()))
        if dice.has(Feature.DEFER, 0.2):
            rules.append(self.deferral(rule()))
        for wildcard in rules:
            if wildcard.is_wildcard and dice.chance(0.3):
                wildcard.excepted = rng.sample(names, rng.randint(1, min(2, len(names) - 1)))
        if dice.chance(0.25):
            rules.append(timed := self.after(rule(), dice.time(may_be_zero=False)))
            if timed.is_wildcard and dice.chance(0.5):
                timed.excepted = [name for name in names if name in timed.target_names]
        return rules

    def exit_rules(self, node: Node) -> list[Rule]:
        place, chance = self.place(node.parent), self.dice.chance

        def rule(port: str, odds: int | None = None) -> Rule:
            tests = self.presences(node.name, 0.3 if odds else 0)
            made = Rule([node.name], None, place, exit=port, binds=port in WITH_PAYLOAD and chance(0.6), tests=tests)
            return self.complete(made, None if tests else odds)

        guarded = [rule(port, 2) for port in node.exits if chance(0.3)]
        named = [port for port in node.exits if chance(0.8)]
        return guarded + [rule(port) for port in named + ["_"] * (named != node.exits)]

    def branches(self, source: str, block: str) -> list[Rule]:
        guarded = self.rng.choice([0, 0, 1] if source == "start" else [1, 1, 2])
        place = block if source == "start" else self.place(block)
        rules = []
        for odds in [3, 2][2 - guarded :] + [None]:
            tests = self.presences(source, 0.4) if odds and source != "start" else ()
            rules.append(self.complete(Rule([source], None, place, tests=tests), odds))
        return rules
