"""Random targets for a machine's rules."""

from generate.dice import Dice, Names
from generate.families import Feature
from syntax import ROOT, Rule, Target
from tree import Tree


class Router:
    def __init__(self, dice: Dice, tree: Tree) -> None:
        self.dice, self.rng, self.tree, self.nodes = dice, dice.rng, tree, tree.nodes
        self.choices = [name for name, node in self.nodes.items() if not node.is_state]
        # The choices that a block's `start` may lead to, since all their rules stay inside that block.
        self.inward = {name for name in self.choices if not dice.has(Feature.CROSSING, 0.6)}

    def level(self, rule: Rule) -> str:
        """The block that holds its first source."""
        return rule.written_in if rule.is_start or rule.is_wildcard else self.nodes[rule.sources[0]].parent

    def confinement(self, rule: Rule) -> str:
        """The block that the rule may not leave."""
        stays = rule.is_start or rule.sources[0] in self.inward or not self.dice.has(Feature.CROSSING)
        return self.level(rule) if stays else ROOT

    def open_choices(self, rule: Rule) -> list[str]:
        if rule.is_wildcard and not rule.on:
            return []
        later = self.choices[self.choices.index(rule.sources[0]) + 1 :] if rule.sources[0] in self.choices else None
        choices = self.choices if later is None else later
        if block := self.confinement(rule):
            return [name for name in choices if name in self.inward and self.nodes[name].parent == block]
        sources = self.tree.sources(rule)
        return [
            name
            for name in choices
            if all(self.tree.contains(self.nodes[name].parent, source) for source in sources)
            and not (rule.is_start and self.nodes[name].parent)
        ]

    def destination(self, rule: Rule) -> str:
        dice, tree, level = self.dice, self.tree, self.level(rule)
        siblings = [] if tree.is_parallel(level) else tree.children(level)
        states = siblings
        if not siblings or dice.has(Feature.CROSSING, 0.35):
            states = tree.descendants(self.confinement(rule))
        if rule.is_wildcard and not rule.on and level:
            # It would never do anything if its target were active whenever its block is.
            beside = [level, *tree.ancestors(level), *tree.in_other_regions(level)]
            states = [name for name in states if name not in beside]
        if (kept := [name for name in states if self.nodes[name].keep]) and dice.chance(0.3):
            return self.rng.choice(kept)
        if rule.sources[0] in siblings and states is siblings and dice.chance(0.5):
            return siblings[(siblings.index(rule.sources[0]) + 1) % len(siblings)]
        return self.rng.choice(states + self.open_choices(rule) * 2)

    def lead(self, rule: Rule, names: Names) -> None:
        """Gives it a destination, perhaps one more in another region, and the blocks above that need arguments."""
        tree, first = self.tree, self.destination(rule)
        chosen = [first]
        beside = [name for name in tree.in_other_regions(first) if tree.contains(self.confinement(rule), name)]
        if beside and first not in self.choices and self.dice.chance(0.4):
            chosen.append(self.rng.choice(beside))
        resumable = [name for name in chosen if self.nodes[name].is_block]
        while unlisted := [name for name in self.entered_blocks(rule, chosen) if self.nodes[name].needs_argument]:
            chosen.append(unlisted[0])
        self.rng.shuffle(chosen)
        rule.target, *rule.further_targets = [self.target(name, names, name in resumable) for name in chosen]

    def entered_blocks(self, rule: Rule, targets: list[str]) -> list[str]:
        """Those that it enters on the way to its targets, and does not list."""
        scopes = [self.tree.scope(source, targets) for source in self.tree.sources(rule)] or [rule.written_in]
        above = (block for scope in scopes for name in targets for block in self.tree.blocks_between(name, scope))
        return [block for block in above if block not in targets]

    def target(self, name: str, names: Names, may_resume: bool) -> Target:
        target = self.dice.target(self.nodes[name], names)
        if may_resume and self.dice.has(Feature.HISTORY, 0.7):
            target.resume = "resume" if self.dice.chance(0.5) else "resume_deep"
        return target

    def jump_targets(self, count: int) -> list[Target]:
        tree = self.tree
        states = tree.descendants(ROOT) if self.dice.has(Feature.CROSSING) else tree.children(ROOT)
        states = [name for name in states if not any(self.nodes[up].needs_argument for up in tree.ancestors(name))]
        return [self.target(name, (), self.nodes[name].is_block) for name in self.rng.choices(states, k=count)]
