"""How a machine's blocks hold its states and choices."""

from collections.abc import Collection, Mapping

from syntax import ROOT, Composite, Node, Rule


class Tree:
    """A block is given by its name, and the machine itself by `ROOT`."""

    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self.nodes = nodes

    def children(self, block: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node.parent == block and node.is_state]

    def ancestors(self, name: str) -> list[str]:
        """Innermost first, without `ROOT`."""
        parent = self.nodes[name].parent
        return [parent, *self.ancestors(parent)] if parent else []

    def contains(self, block: str, name: str) -> bool:
        return block == ROOT or block in self.ancestors(name)

    def is_or_contains(self, block: str, name: str) -> bool:
        return block == name or self.contains(block, name)

    def descendants(self, block: str) -> list[str]:
        return [name for name, node in self.nodes.items() if node.is_state and self.contains(block, name)]

    def is_parallel(self, block: str) -> bool:
        return block != ROOT and self.nodes[block].kind == Composite(parallel=True)

    def scope(self, source: str, targets: Collection[str]) -> str:
        around = (block for block in self.ancestors(source) if not self.is_parallel(block))
        return next((block for block in around if all(self.contains(block, name) for name in targets)), ROOT)

    def blocks_between(self, name: str, scope: str) -> list[str]:
        return [block for block in self.ancestors(name) if self.contains(scope, block)]

    def in_other_regions(self, name: str) -> list[str]:
        """The states that can be active beside it, and are neither around it nor inside it."""
        return [
            other
            for inner in [name, *self.ancestors(name)]
            if self.is_parallel(block := self.nodes[inner].parent)
            for other in self.descendants(block)
            if not self.is_or_contains(inner, other)
        ]

    def sources(self, rule: Rule) -> list[str]:
        if rule.is_wildcard:
            return [name for name in self.children(rule.written_in) if name not in rule.excepted]
        return [] if rule.is_start else rule.sources

    def in_written_order(self, block: str = ROOT) -> list[str]:
        """The blocks that rules are written in. A block's own rules come after all that it holds."""
        inner = (name for name in self.children(block) if self.nodes[name].is_block)
        return [*(name for child in inner for name in self.in_written_order(child)), block]
