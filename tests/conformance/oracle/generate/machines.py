"""Random machines."""

import syntax
from effects import Note, NoteChange, UseTimer
from expressions import Bound, Constant, Number, Span, Time
from generate.dice import TIMER_VERBS, Dice
from generate.families import Feature
from generate.nodes import ARGUMENT, MakeItem, item_update, own_fields, random_nodes, random_parameter
from syntax import Machine, Node, Pattern, Rule, Target


def random_machine(dice: Dice, make_item: MakeItem) -> Machine:
    rng = dice.rng
    options = dice.auto_options() + ["timed"] * dice.chance(0.3)
    weights = dict(dice.family.machine_nodes)
    if dice.has(Feature.CHECK_FIRST, 0.7):
        options.append("check_first")
        if dice.polls and dice.chance(0.5):
            options.append("update_on_transition")
            # Whether the step that a new state is given counts as time in that state is left open.
            weights.pop("Stopwatch")

    nodes = random_nodes(dice, rng.randint(2, 5), weights, make_item)
    states = list(nodes.values())
    for node in states:
        node.keep = may_keep(dice, node, options) and dice.has(Feature.KEEP, 0.85)
    for i in range(rng.randint(1, 2) if dice.has(Feature.CHOICES) else 0):
        nodes[f"c{i}"] = Node(f"c{i}", dice.id(), syntax.Choice(), random_parameter(dice))

    jumps = range(rng.randint(1, 2) if dice.has(Feature.JUMPS) else 0)
    machine = Machine(
        name=f"M{dice.id()}",
        nodes=nodes,
        rules=Ruler(dice, nodes).draw_up(),
        jumps={f"K{i}": dice.target(rng.choice(states)) for i in jumps},
        on_change=dice.block(NoteChange()) if dice.has(Feature.ON_CHANGE) else (),
        has_outcome=dice.has(Feature.OUTCOME),
        has_vars=dice.has(Feature.VARS),
        options=options,
        update=item_update(dice),
    )
    account_for_unreachable(machine)
    return machine


def may_keep(dice: Dice, node: Node, options: list[str]) -> bool:
    if node.parameter or isinstance(node.kind, syntax.Inline) or node.kind == syntax.Custom("Stopwatch"):
        return False
    gets_every_step = dice.depth == dice.family.depth and "check_first" not in options
    return dice.polls or gets_every_step or isinstance(node.kind, syntax.Nested)


def account_for_unreachable(machine: Machine) -> None:
    """Marks the states that nothing leads to, and drops such choices."""
    seen = {target.node for target in machine.jumps.values()}

    def can_fire(rule: Rule) -> bool:
        return rule.sources == ["start"] or any(
            rule.leaves(name) for name in seen if machine.nodes[name].is_state or not rule.is_wildcard
        )

    while fresh := {r.target.node for r in machine.rules if isinstance(r.target, Target) and can_fire(r)} - seen:
        seen |= fresh
    for node in [node for node in machine.nodes.values() if node.name not in seen]:
        if node.is_state:
            node.only_switched_to = True
        elif not any(rule.leads_to(node.name) for rule in machine.rules):
            del machine.nodes[node.name]
            machine.rules = [rule for rule in machine.rules if rule.sources != [node.name]]


def may_hide(earlier: Rule, later: Rule, states: list[Node]) -> bool:
    """Errs towards yes, since a rule that is wholly hidden does not compile."""
    if (earlier.on and earlier.on.variant) != (later.on and later.on.variant):
        return False
    if not any(earlier.leaves(state.name) and later.leaves(state.name) for state in states):
        return False
    if earlier.guard and earlier.guard != later.guard:
        return False
    if isinstance(earlier.after, Span):
        return earlier.after == later.after
    wait = earlier.after.value if earlier.after else 0
    return wait <= (later.after.value if isinstance(later.after, Constant) else 0)


class Ruler:
    def __init__(self, dice: Dice, nodes: dict[str, Node]) -> None:
        self.dice, self.rng, self.nodes = dice, dice.rng, nodes
        self.states = [node for node in nodes.values() if node.is_state]
        self.choices = [node for node in nodes.values() if not node.is_state]

    def draw_up(self) -> list[Rule]:
        triggered = [rule for state in self.states for rule in self.state_rules(state)] + self.shared_rules()
        self.rng.shuffle(triggered)
        rules: list[Rule] = []
        for rule in triggered:
            if not any(may_hide(earlier, rule, self.states) for earlier in rules):
                rules.append(rule)
        for state in self.states:
            rules += self.exit_rules(state)
        for source in ("start", *(choice.name for choice in self.choices)):
            rules += self.branches(source)
        return rules

    def names(self, rule: Rule) -> list[Number]:
        names: list[Number] = []
        if source := self.source(rule):
            names += own_fields(source)
            if source.parameter and not source.is_state:
                names.append(ARGUMENT)
        if rule.binds:
            names.append(Bound("won"))
        if rule.on and rule.on.binds:
            names.append(Bound("volume"))
        return names

    def source(self, rule: Rule) -> Node | None:
        return self.nodes.get(rule.sources[0]) if len(rule.sources) == 1 else None

    def destination(self, rule: Rule) -> Node:
        source, choices = self.source(rule), self.choices
        if source in choices:
            choices = choices[choices.index(source) + 1 :]
        if rule.is_wildcard and not rule.on:
            choices = []
        if (kept := [state for state in self.states if state.keep]) and self.dice.chance(0.3):
            return self.rng.choice(kept)
        if source in self.states and self.dice.chance(0.5):
            return self.states[(self.states.index(source) + 1) % len(self.states)]
        return self.rng.choice(self.states + choices * 2)

    def complete(self, rule: Rule, odds: int | None = None) -> Rule:
        """Gives a rule that has its trigger a target and perhaps a block, and a guard that holds once in `odds`."""
        dice, names, source = self.dice, self.names(rule), self.source(rule)
        rule.guard = dice.test(odds, names) if odds else None
        if dice.has(Feature.HALTS, 0.03 if rule.sources == ["start"] else 0.12):
            rule.target = dice.halt(names)
        elif not rule.on or dice.chance(0.75):
            rule.target = dice.target(self.destination(rule), names)
        if names or not rule.target or dice.has(Feature.BLOCKS, 0.7):
            rule.block = dice.block(Note("d", dice.id()), names)
            if source and isinstance(source.kind, syntax.Timer) and dice.polls and dice.chance(0.5):
                stays = not rule.target or (source.keep and not rule.exit)
                rule.block += (UseTimer(source.name, self.rng.choice(TIMER_VERBS) if stays else "read", False),)
        return rule

    def on_input(self, sources: list[str], pattern: Pattern) -> Rule:
        return self.complete(Rule(sources, None, on=pattern), self.rng.choice([None, 2]))

    def after(self, sources: list[str], time: Time, odds: int | None = None) -> Rule:
        return self.complete(Rule(sources, None, after=time), odds)

    def state_rules(self, state: Node) -> list[Rule]:
        dice, sources, rules = self.dice, [state.name], []
        if dice.polls and dice.chance(0.4):
            rules.append(self.complete(Rule(sources, None), 6))
        if dice.chance(0.4 if state.exits else 0.9):
            rules.append(self.after(sources, dice.time(own_fields(state))))
        if dice.chance(0.2):
            rules.append(self.after(sources, dice.time(may_be_zero=False), 2 if dice.polls else None))
        rules += [self.on_input(sources, dice.pattern()) for _ in range(self.rng.choice([0, 0, 1, 2]))]
        return rules

    def shared_rules(self) -> list[Rule]:
        dice, rng, names = self.dice, self.rng, [state.name for state in self.states]
        rules = [self.complete(Rule(["_"], None), 12) for _ in range(rng.choice([0, 0, 1, 2]) * dice.polls)]
        if dice.chance(0.4):
            rules.append(self.on_input(rng.choice([["_"], rng.sample(names, 2)]), dice.pattern()))
        for rule in rules:
            if rule.is_wildcard and dice.chance(0.3):
                rule.excepted = rng.sample(names, rng.randint(1, min(2, len(names) - 1)))
        if dice.chance(0.25):
            rules.append(timed := self.after(rng.choice([["_"], rng.sample(names, 2)]), dice.time(may_be_zero=False)))
            if timed.is_wildcard and isinstance(timed.target, Target) and (not dice.polls or dice.chance(0.5)):
                timed.excepted = [timed.target.node]
        return rules

    def exit_rules(self, state: Node) -> list[Rule]:
        def rule(port: str, odds: int | None = None) -> Rule:
            return self.complete(Rule([state.name], None, exit=port, binds=port == "Win" and chance(0.6)), odds)

        chance = self.dice.chance
        guarded = [rule(port, 2) for port in state.exits if chance(0.3)]
        named = [port for port in state.exits if chance(0.8)]
        return guarded + [rule(port) for port in named + ["_"] * (named != state.exits)]

    def branches(self, source: str) -> list[Rule]:
        guarded = self.rng.choice([0, 0, 1] if source == "start" else [1, 1, 2])
        return [self.complete(Rule([source], None), odds) for odds in [3, 2][2 - guarded :] + [None]]
