"""Which states of a machine are active, and how a transition changes that."""

from abc import ABC
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import syntax
from effects import run
from expressions import admit
from model.lifecycle import BuildState, Lifecycle, Step
from model.states import Outbox, Slice, State
from syntax import ROOT, Halt, Resume, Rule, Target
from tree import Tree
from world import Exit, Scope, World


@dataclass(eq=False)
class Activation:
    """One stay in a state. `streaks` has the clock of each `while` rule whose guard held when it was last read."""

    state: State
    time: int = 0
    streaks: dict[Rule, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.state.node.name


class Arrival(NamedTuple):
    scope: Scope
    resume: Resume


class Route(NamedTuple):
    """Where a rule leads, once any choices are made: the block that it stays inside, and its targets."""

    block: str
    arrivals: dict[str, Arrival]


class Transitions(Lifecycle, ABC):
    def __init__(self, item: syntax.Machine, world: World, build_state: BuildState) -> None:
        super().__init__(item, world, build_state)
        self.item, self.tree = item, Tree(item.nodes)
        self.rules = {name: [rule for rule in item.rules if name in self.tree.sources(rule)] for name in self.nodes}
        self.children = {block: self.tree.children(block) for block in [ROOT, *self.nodes]}
        self.current: dict[str, Activation] = {}
        self.kept: dict[str, State] = {}
        self.history: dict[str, str] = {}
        self.outcome: Exit | None = None
        self.transitions = 0
        # What the transition under way has left and entered, in order, and whose hooks it skips.
        self.left: list[str] = []
        self.entered: list[str] = []
        self.skipped: Collection[tuple[str, str]] = ()
        # The kept states in regions that a slice of `advance` has not reached, which get it if they are left.
        self.owed: dict[str, Slice] = {}

    def active(self) -> Mapping[str, Sequence[State]]:
        return {name: [self.current[name].state] for name in self.nodes if name in self.current}

    def active_children(self, block: str) -> list[Activation]:
        return [self.current[name] for name in self.children[block] if name in self.current]

    def is_active(self, stay: Activation) -> bool:
        return self.current.get(stay.name) is stay

    def with_states(self, scope: Scope) -> Scope:
        return scope.seeing({name: stay.state for name, stay in self.current.items()})

    def tests_hold(self, rule: Rule) -> bool:
        return all((test.state in self.current) == test.active for test in rule.tests)

    def admits(self, rule: Rule, scope: Scope) -> Scope | None:
        return admit(rule.guard, self.with_states(scope))

    def scope_of(self, rule: Rule, source: str | None) -> str:
        """A `start` rule has no source."""
        if isinstance(rule.target, Halt):
            return ROOT
        return self.tree.scope(source, rule.target_names) if source else rule.written_in

    # Leaving.

    def leave_below(self, block: str, source: str | None, reason: str) -> None:
        def leads_to_source(stay: Activation) -> bool:
            return source is not None and self.tree.is_or_contains(stay.name, source)

        for stay in sorted(self.active_children(block), key=leads_to_source, reverse=True):
            self.leave_below(stay.name, source, reason)
            self.leave(stay, reason if stay.name == source else "Interrupted" if leads_to_source(stay) else "Disabled")

    def leave(self, stay: Activation, reason: str) -> None:
        state = self.current.pop(stay.name).state
        if step := self.owed.get(stay.name):
            state.on_update(step.dt, Outbox())
            state.update_nested(step)
        if ("skip_exit", stay.name) in self.skipped:
            state.stop_nested()
        else:
            state.exit(reason)
        if state.node.keep and reason != "Finished":
            self.kept[stay.name] = state
        self.history[state.node.parent] = stay.name
        self.left.append(stay.name)

    # Finding the way.

    def follow(self, rule: Rule, source: str | None, scope: Scope, reason: str = "Interrupted") -> Route | Exit:
        """All of a transition but the entering."""
        block = self.scope_of(rule, source)
        self.leave_below(block, source, reason)
        run(rule.block, scope)
        if isinstance(rule.target, Halt):
            return rule.target.value(scope)
        arrivals = {target.node: Arrival(self.arrive(target, scope), target.resume) for target in rule.targets}
        first = self.nodes[rule.target_names[0]]
        return Route(block, arrivals) if first.is_state else self.choose(first, arrivals[first.name].scope)

    def choose(self, choice: syntax.Node, scope: Scope) -> Route | Exit:
        rules = self.rules[choice.name]
        if choice.exits:
            outcome = scope.world.decide(choice.id, choice.exits)
            rules, scope = for_exit(rules, outcome), scope.bind(won=outcome.payload)
        return self.branch(rules, choice.name, scope)

    def first_holding(self, rules: Iterable[Rule], scope: Scope) -> tuple[Rule, Scope]:
        """Of rules that end with an unguarded one."""
        return next((rule, seen) for rule in rules if self.tests_hold(rule) and (seen := self.admits(rule, scope)))

    def branch(self, rules: Iterable[Rule], source: str | None, scope: Scope) -> Route | Exit:
        rule, scope = self.first_holding(rules, scope)
        return self.follow(rule, source, scope)

    def start_of(self, block: str) -> Route | Exit:
        rules = (rule for rule in self.item.rules if rule.is_start and rule.written_in == block)
        return self.branch(rules, None, self.scope)

    # Entering.

    def enter_below(self, block: str, arrivals: dict[str, Arrival], resume: Resume = "") -> None:
        children = self.children[block]
        arrivals = {name: arrival for name, arrival in arrivals.items() if self.tree.contains(block, name)}
        if children and not self.tree.is_parallel(block):
            last = self.history.get(block)
            if resume and not arrivals and last and not self.nodes[last].needs_argument:
                children, resume = [last], resume if resume == "resume_deep" else ""
            else:
                route = Route(block, arrivals) if arrivals else self.start_of(block)
                assert isinstance(route, Route), "a block's `start` stays inside it"
                arrivals, resume = route.arrivals, ""
                children = [name for name in children if any(self.tree.is_or_contains(name, to) for to in arrivals)]
        for name in children:
            arrival = arrivals.get(name) or Arrival(self.arrive(Target(name), self.scope), resume)
            self.enter(self.nodes[name], self.with_states(arrival.scope))
            self.enter_below(name, arrivals, arrival.resume)
            sustained = (rule for rule in self.rules[name] if rule.sustained)
            self.current[name].streaks = {rule: 0 for rule in sustained if self.admits(rule, self.scope)}

    def enter(self, node: syntax.Node, scope: Scope) -> None:
        state = self.kept.pop(node.name, None) or self.build_state(node, scope)
        state.place_in(scope)
        self.current[node.name] = Activation(state)
        if ("skip_enter", node.name) in self.skipped:
            state.start_nested()
        else:
            state.enter(Outbox())
        self.entered.append(node.name)

    def conclude(self, route: Route | Exit) -> Step:
        """The rest of a transition."""
        if isinstance(route, Route):
            self.enter_below(*route)
        self.announce()
        self.outcome = self.finish(route) if isinstance(route, Exit) else None
        return self.outcome or "ran"

    def announce(self) -> None:
        def first_leaf(names: list[str]) -> str | None:
            return next((name for name in names if not self.nodes[name].is_block), None)

        run(self.item.on_change, self.scope.bind(old=first_leaf(self.left), new=first_leaf(self.entered)))
        self.left, self.entered, self.skipped, self.owed = [], [], (), {}
        self.transitions += 1


def for_exit(rules: list[Rule], outcome: Exit) -> list[Rule]:
    """Those that name it come before any `._`, wherever they are written."""
    return [rule for port in (outcome.port, "_") for rule in rules if rule.exit == port]
