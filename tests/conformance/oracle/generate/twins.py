"""The nested machines that blocks replace, where each rule stays on one level."""

from dataclasses import replace

from syntax import ROOT, Machine, Nested, Node
from tree import Tree

INHERITED_OPTIONS = ["check_first", "update_on_transition"]


def with_nested_machines(machine: Machine) -> Machine:
    tree = Tree(machine.nodes)

    def level(block: str, shell: Machine) -> Machine:
        nodes = {name: unblocked(node) for name, node in machine.nodes.items() if node.parent == block}
        rules = [replace(rule, written_in=ROOT) for rule in machine.rules if rule.written_in == block]
        return replace(shell, nodes=nodes, rules=rules)

    def unblocked(node: Node) -> Node:
        if not node.is_block:
            return replace(node, parent=ROOT)
        options = [option for option in machine.options if option in INHERITED_OPTIONS]
        shell = Machine(name=f"B{node.id}", nodes={}, rules=[], has_outcome=False, options=options)
        return replace(node, parent=ROOT, kind=Nested(level(node.name, shell)))

    assert not any(map(tree.is_parallel, machine.nodes)), "regions have no nested twin"
    return level(ROOT, machine)
