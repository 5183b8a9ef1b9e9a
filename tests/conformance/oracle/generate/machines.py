"""Random machines: their options, and their tree of states."""

from collections.abc import Sequence

import syntax
from effects import NoteChange
from expressions import Field
from generate.dice import Dice
from generate.families import Feature
from generate.nodes import MakeItem, item_update, own_fields, random_hooks, random_label, random_node, random_parameter
from generate.rules import Ruler
from syntax import ROOT, Machine, Node, Parameter, Rule
from tree import Tree

MOST_LEVELS = 4
# Past this many states, no further block is begun.
ROOMY = 9


def random_machine(dice: Dice, make_item: MakeItem) -> Machine:
    rng = dice.rng
    options = dice.auto_options() + ["timed"] * dice.chance(0.3)
    weights = dict(dice.family.machine_nodes)
    if dice.has(Feature.SETTLE):
        options.append("settle")
        # A cycle of zero delays could never settle.
        dice.features.discard(Feature.ZERO_TIMES)
    if dice.has(Feature.CHECK_FIRST, 0.7):
        options.append("check_first")
        if dice.chance(0.5):
            options.append("update_on_transition")
            # Whether the step that a new state is given counts as time in that state is left open.
            weights.pop("Stopwatch", None)
    if dice.family.timed and dice.has(Feature.DEFER):
        weights.pop("nested")

    nodes = Builder(dice, weights, make_item).build()
    ruler = Ruler(dice, Tree(nodes))
    rules = ruler.draw_up()
    targets = ruler.router.jump_targets(rng.randint(1, 2) if dice.has(Feature.JUMPS) else 0)
    machine = Machine(
        name=f"M{dice.id()}",
        nodes=nodes,
        rules=rules,
        jumps={f"K{i}": target for i, target in enumerate(targets)},
        on_change=dice.block(NoteChange()) if dice.has(Feature.ON_CHANGE) else (),
        has_outcome=dice.has(Feature.OUTCOME),
        has_vars=dice.has(Feature.VARS),
        requires_power=dice.requires_power(),
        pulls=dice.has(Feature.PULL),
        options=options,
        update=item_update(dice),
    )
    account_for_unreachable(machine)
    if any(rule.defers for rule in rules):
        machine.room = rng.choice([None, 1, 2])
    return machine


class Builder:
    """Declares states in the order in which they are written, each block before what it holds."""

    def __init__(self, dice: Dice, weights: dict[str, int], make_item: MakeItem) -> None:
        self.dice, self.weights, self.make_item = dice, weights, make_item
        self.nodes: dict[str, Node] = {}
        self.tree = Tree(self.nodes)

    def build(self) -> dict[str, Node]:
        dice = self.dice
        self.fill(ROOT, [], dice.rng.randint(2, 3 if dice.has(Feature.HIERARCHY) else 5))
        blocks = [block for block in self.tree.in_written_order() if not self.tree.is_parallel(block)]
        for i in range(dice.rng.randint(1, 1 + len(blocks[:2])) if dice.has(Feature.CHOICES) else 0):
            verdict = dice.rng.choice(list(syntax.VERDICTS)) if dice.has(Feature.VERDICTS, 0.6) else None
            choice = Node(f"c{i}", dice.id(), syntax.Choice(verdict), parent=dice.rng.choice(blocks))
            choice.parameter = None if verdict else random_parameter(dice)
            self.nodes[choice.name] = choice
        return self.nodes

    def fill(self, block: str, around: Sequence[Field], count: int) -> None:
        dice, regions = self.dice, self.tree.is_parallel(block)
        level = len(self.tree.ancestors(block)) + 2 if block else 1
        for _ in range(count):
            name = f"n{len(self.nodes)}"
            has_room = level < MOST_LEVELS and len(self.nodes) < ROOMY * (1 if dice.is_outermost else 0.4) + 2 * regions
            if has_room and dice.has(Feature.HIERARCHY, 0.85 if regions else 0.7 / level**0.5):
                parallel = dice.has(Feature.REGIONS, 0.1 if regions else 0.6)
                node = Node(name, dice.id(), syntax.Composite(parallel))
                node.parameter = random_parameter(dice) if dice.has(Feature.SHARED_DATA) else None
                node.hooks = random_hooks(dice, node, around)
            else:
                node = random_node(dice, name, random_label(dice, self.weights), self.make_item, around)
                node.keep = may_keep(node) and not (block and dice.family.twinned) and dice.has(Feature.KEEP, 0.85)
            if regions and node.needs_argument:
                node.parameter = Parameter(default=5)
            node.parent, self.nodes[name] = block, node
            if node.is_block:
                self.fill(name, [*around, *own_fields(node)], dice.rng.choice([2, 2, 3]))


def may_keep(node: Node) -> bool:
    return not (node.parameter or isinstance(node.kind, syntax.Inline) or node.kind == syntax.Custom("Stopwatch"))


def account_for_unreachable(machine: Machine) -> None:
    """Marks the states that may have nothing leading to them, and drops such choices."""
    tree, seen = Tree(machine.nodes), {ROOT, *(target.node for target in machine.jumps.values())}

    def can_fire(rule: Rule) -> bool:
        return rule.written_in in seen if rule.is_start else not seen.isdisjoint(tree.sources(rule))

    def led_to() -> set[str]:
        regions = (name for block in seen if tree.is_parallel(block) for name in tree.children(block))
        return {*regions, *(name for rule in machine.rules if can_fire(rule) for name in rule.target_names)}

    while fresh := led_to() - seen:
        seen |= fresh
    for node in [node for node in machine.nodes.values() if node.name not in seen]:
        if node.is_state:
            node.only_switched_to = True
        elif not any(node.name in rule.target_names for rule in machine.rules):
            del machine.nodes[node.name]
            machine.rules = [rule for rule in machine.rules if rule.sources != [node.name]]
