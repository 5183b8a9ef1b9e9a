"""A running machine."""

from collections.abc import Collection, Mapping

import syntax
from effects import run
from model.lifecycle import BuildState, Lifecycle, Step
from model.states import NEVER, Outbox, Slice, State
from syntax import Halt, Rule, Target
from world import Input, Scope, Unspecified, World


class Machine(Lifecycle):
    def __init__(self, item: syntax.Machine, world: World, build_state: BuildState) -> None:
        super().__init__(item, world, build_state)
        self.item = item
        self.current: State | None = None
        self.time = 0
        self.kept: dict[str, State] = {}
        self.left_in: syntax.Node | None = None

    @property
    def state(self) -> State:
        assert self.current
        return self.current

    def active(self) -> Mapping[str, State]:
        return {self.current.node.name: self.current} if self.current else {}

    # Choosing a rule.

    def rule_scope(self) -> Scope:
        return self.scope.seeing(self.active())

    def leaving(self) -> list[Rule]:
        return [rule for rule in self.item.rules if rule.leaves(self.state.node.name)]

    def polled(self) -> list[Rule]:
        return [rule for rule in self.leaving() if not rule.exit and not rule.on]

    def only_hides(self, rule: Rule) -> bool:
        return rule.is_wildcard and not rule.on and rule.leads_to(self.state.node.name)

    def wait(self, rule: Rule) -> int:
        """Until its `after` holds, which is negative once that has passed."""
        return (rule.after(self.rule_scope()) if rule.after else 0) - self.time

    def first(self, rules: list[Rule], scope: Scope) -> Rule | None:
        hidden = False
        for rule in rules:
            if (hidden and rule.is_wildcard) or self.wait(rule) > 0 or (rule.guard and not rule.guard(scope)):
                continue
            if not self.only_hides(rule):
                return rule
            hidden = True
        return None

    # Transitions.

    def leave(self, reason: str, skip_hooks: bool = False) -> str:
        state, self.current = self.state, None
        if skip_hooks:
            state.stop_nested()
        else:
            state.exit(reason)
        if state.node.keep and reason != "Finished":
            self.kept[state.node.name] = state
        return state.node.name

    def enter(self, node: syntax.Node, scope: Scope, old: str | None, skip_hooks: bool = False) -> Step:
        self.current, self.time = self.kept.pop(node.name, None) or self.build_state(node, scope), 0
        if skip_hooks:
            self.current.start_nested()
        else:
            self.current.enter(Outbox())
        self.changed(old, node.name)
        return "ran"

    def changed(self, old: str | None, new: str | None) -> None:
        run(self.item.on_change, self.scope.bind(old=old, new=new))

    def branch(self, source: str, scope: Scope, old: str | None) -> Step:
        """Follows the first rule of `start` or of a choice that holds."""
        rules = (rule for rule in self.item.rules if rule.sources == [source])
        return self.follow(next(rule for rule in rules if not rule.guard or rule.guard(scope)), scope, old)

    def follow(self, rule: Rule, scope: Scope, old: str | None) -> Step:
        run(rule.block, scope)
        match rule.target:
            case None:
                return "ran"
            case Halt(value):
                outcome = value(scope)
                self.changed(old, None)
                return self.finish(outcome)
            case target:
                node, scope = self.nodes[target.node], self.arrive(target, scope)
                return self.enter(node, scope, old) if node.is_state else self.branch(node.name, scope, old)

    def take(self, rule: Rule, scope: Scope) -> Step:
        old = self.leave("Finished" if rule.exit else "Interrupted") if rule.target else None
        return self.follow(rule, scope, old)

    def check(self) -> Step | None:
        """Takes the rule for the state's exit, if it has finished."""
        if not (outcome := self.state.on_check()):
            return None
        scope = self.rule_scope().bind(won=outcome.payload)
        rule = self.first([rule for rule in self.leaving() if rule.exit in (outcome.port, "_")], scope)
        assert rule, "every exit has an unguarded rule"
        return self.take(rule, scope)

    def transition(self, step: Slice) -> Step | None:
        rule = self.first(self.polled(), self.rule_scope())
        nested_first = step.exact and isinstance(self.state.node.kind, syntax.Nested) and self.ends_slice(rule, step)
        if not rule or nested_first:
            self.state.update_nested(step)
        return self.take(rule, self.rule_scope()) if rule else self.check()

    def ends_slice(self, chosen: Rule | None, step: Slice) -> bool:
        """Whether the chosen rule is an `after` that cut this slice."""
        holding = [rule for rule in self.polled() if self.wait(rule) <= 0]
        cutting = [rule for rule in holding if rule.after and (not rule.guard or self.wait(rule) > -step.dt)]
        if (cutting or (chosen and chosen.after)) and holding[0].guard:
            raise Unspecified("whether a guard is read before or after the slice that a nested item gets first")
        return bool(cutting)

    # Calls.

    def begin(self) -> Step:
        return self.branch("start", self.scope, None)

    def reenter(self) -> Step:
        node, self.left_in = self.left_in, None
        if not node or node.needs_argument:
            return super().reenter()
        self.status = "Running"
        return self.enter(node, self.arrive(Target(node.name), self.scope), None)

    def step(self, step: Slice) -> Step:
        self.time += step.dt
        check_first = "check_first" in self.options
        if not check_first:
            self.state.update(step.dt, Outbox())
        moved = self.transition(step)
        if check_first and self.current and (not moved or "update_on_transition" in self.options):
            self.state.update(step.dt, Outbox())
        return moved or "ran"

    def receive(self, sent: Input) -> Step:
        if self.state.on_input(sent, Outbox()):
            return self.check() or "ran"
        scope = self.rule_scope().bind(volume=sent.payload)
        rule = self.first([rule for rule in self.leaving() if rule.on and rule.on.variant == sent.variant], scope)
        return self.take(rule, scope) if rule else "unhandled"

    def end(self) -> None:
        self.left_in = self.state.node
        self.changed(self.leave("Disabled"), None)

    def forget(self) -> None:
        super().forget()
        self.kept, self.left_in = {}, None

    def force(self, target: Target, skipped: Collection[str] = ()) -> Step:
        if self.status != "Running":
            return "ignored"
        old = self.leave("Interrupted", "skip_exit" in skipped)
        return self.enter(self.nodes[target.node], self.arrive(target, self.scope), old, "skip_enter" in skipped)

    def switch(self, name: str) -> str:
        node = self.nodes.get(name)
        obstacle = "UnknownTag" if not node else "NeedsArguments" if node.needs_argument else None
        if self.status != "Running":
            if obstacle:
                raise Unspecified("which of two errors a switch reports")
            return "NotRunning"
        if name in self.active():
            return "ok"
        if not obstacle:
            self.force(Target(name))
        return obstacle or "ok"

    # Deadlines.

    def deadline(self) -> float:
        timed = [rule for rule in self.polled() if rule.after]
        if any(map(self.only_hides, timed)):
            raise Unspecified("whether a `_` rule to the current state cuts a step")
        waits = (max(self.wait(rule), 0) for rule in timed if not rule.guard or self.wait(rule) > 0)
        return min(super().deadline(), min(waits, default=NEVER))

    def wake(self) -> float:
        waits = (max(self.wait(rule), 0) for rule in self.polled() if not self.only_hides(rule))
        return min(super().wake(), min(waits, default=NEVER))
