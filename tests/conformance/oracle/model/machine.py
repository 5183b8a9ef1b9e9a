"""A running machine: which rule an update, an input or a call from outside takes."""

from collections.abc import Collection, Iterator

import syntax
from effects import run
from expressions import Let
from model.held import HeldInputs, Offer
from model.lifecycle import BuildState, Step
from model.states import NEVER, Outbox, Slice
from model.transitions import Activation, Arrival, Route, Transitions, for_exit
from syntax import ROOT, Rule, Target
from world import Input, Scope, Unspecified, World

DEFAULT_ROOM = 4
SETTLING = Slice(0, settling=True)


class Machine(Transitions):
    def __init__(self, item: syntax.Machine, world: World, build_state: BuildState) -> None:
        super().__init__(item, world, build_state)
        self.held = HeldInputs(item.room or DEFAULT_ROOM)
        # The time that `update_on_transition` gives to the state that a visit's transition enters.
        self.time_for_target = 0

    # Choosing a rule.

    def polled(self, stay: Activation) -> list[Rule]:
        return [rule for rule in self.rules[stay.name] if not rule.exit and not rule.on]

    def only_hides(self, rule: Rule) -> bool:
        return rule.is_wildcard and bool(rule.targets) and all(name in self.current for name in rule.target_names)

    def wait(self, rule: Rule, stay: Activation) -> float:
        """Until its `after` holds, which is negative once that has passed."""
        elapsed = stay.streaks.get(rule, -NEVER) if rule.sustained else stay.time
        return (rule.after(self.with_states(self.scope)) if rule.after else 0) - elapsed

    def first_polled(self, stay: Activation, dt: int) -> tuple[Rule, Scope] | None:
        hidden = False
        for rule in self.polled(stay):
            if hidden and rule.is_wildcard:
                continue
            scope = self.admits(rule, self.scope)
            if rule.sustained and scope:
                stay.streaks[rule] = stay.streaks[rule] + dt if rule in stay.streaks else 0
            elif rule.sustained:
                stay.streaks.pop(rule, None)
            if scope and self.tests_hold(rule) and self.wait(rule, stay) <= 0:
                if not self.only_hides(rule):
                    return rule, scope
                hidden = True
        return None

    def bound_again(self, rule: Rule) -> tuple[Rule, Scope] | None:
        scope = self.admits(rule, self.scope)
        return (rule, scope) if scope else None

    def exit_rule(self, stay: Activation) -> tuple[Rule, Scope] | None:
        """The rule for the state's exit, if it has finished."""
        if not (outcome := stay.state.on_check()):
            return None
        return self.first_holding(for_exit(self.rules[stay.name], outcome), self.scope.bind(won=outcome.payload))

    def take(self, stay: Activation, rule: Rule, scope: Scope) -> None:
        if rule.target:
            self.conclude(self.follow(rule, stay.name, scope, "Finished" if rule.exit else "Interrupted"))
        else:
            run(rule.block, scope)

    # Updates and settling passes go outermost first.

    def visit_below(self, block: str, step: Slice) -> None:
        owner = self.current.get(block)
        for stay in self.active_children(block):
            if not self.is_active(stay):
                return
            self.visit(stay, step)
            was_scope = not self.is_active(stay) and self.current.get(block) is owner
            if was_scope and "update_on_transition" in self.options and not step.settling:
                for entered in self.active_children(block):
                    entered.state.update(self.time_for_target, Outbox())

    def visit(self, stay: Activation, step: Slice) -> None:
        stay.time += step.dt
        check_first = "check_first" in self.options
        if not check_first and not step.settling:
            stay.state.update(step.dt, Outbox())
        chosen = self.first_polled(stay, step.dt)
        if not chosen or (step.exact and self.ends_slice(chosen[0], stay, step)):
            stay.state.update_nested(step)
            self.visit_below(stay.name, step)
            if chosen and self.is_active(stay) and self.nodes[stay.name].is_block and isinstance(chosen[0].guard, Let):
                # Its children may have changed what it would bind.
                chosen = self.bound_again(chosen[0])
        if self.is_active(stay) and (taken := chosen or self.exit_rule(stay)):
            self.time_for_target = step.dt
            if step.exact and step.dt:
                self.hand_out(taken[0], stay, step)
            self.take(stay, *taken)
        if check_first and not step.settling and self.is_active(stay):
            stay.state.update(step.dt, Outbox())

    def ends_slice(self, rule: Rule, stay: Activation, step: Slice) -> bool:
        """Whether it was due at this slice's end. A guard that is polled could have held at any time."""
        if rule.tests or rule.sustained or not rule.guard:
            return True
        return bool(rule.after) and self.wait(rule, stay) > -step.dt

    def hand_out(self, rule: Rule, stay: Activation, step: Slice) -> None:
        """Gives a slice of `advance` to those that were active during it, and that the rule would take it from."""
        declared = list(self.nodes)
        later = set(declared[declared.index(stay.name) :]).intersection(self.tree.in_other_regions(stay.name))
        self.owed = {name: step for name in later if self.nodes[name].keep}
        if isinstance(stay.state.node.kind, syntax.Nested) if rule.exit else self.ends_slice(rule, stay, step):
            self.time_for_target = 0
            left = [stay.name, *self.tree.blocks_between(stay.name, self.scope_of(rule, stay.name))]
            for name in left if "check_first" in self.options else []:
                self.current[name].state.update(step.dt, Outbox())

    # Inputs go innermost first.

    def offer_below(self, block: str, offer: Offer) -> bool:
        taken = False
        for stay in self.active_children(block):
            if self.is_active(stay):
                taken |= self.offer_below(stay.name, offer) or self.offer_to(stay, offer)
        return taken

    def offer_to(self, stay: Activation, offer: Offer) -> bool:
        if stay.state.on_input(offer.sent, Outbox()):
            offer.is_handled = True
            if taken := self.exit_rule(stay):
                self.take(stay, *taken)
            return True
        for rule, scope in self.matching(stay, offer.sent):
            if not rule.defers:
                offer.is_handled = True
                self.take(stay, rule, scope)
                return True
            if self.held.has_room_for(offer):
                offer.is_deferred = True
                if offer.time_left is None:
                    offer.time_left = rule.dropped_at or NEVER
                return True
        return False

    def matching(self, stay: Activation, sent: Input) -> Iterator[tuple[Rule, Scope]]:
        for rule in filter(self.tests_hold, self.rules[stay.name]):
            if rule.on and rule.on.variant == sent.variant and self.wait(rule, stay) <= 0:
                if scope := self.admits(rule, self.scope.bind(volume=sent.payload)):
                    yield rule, scope

    def offer(self, offer: Offer) -> Step:
        offer.is_deferred = offer.is_handled = False
        taken = self.offer_below(ROOT, offer)
        self.held.file(offer, self.transitions)
        return self.outcome or ("ran" if taken else "unhandled")

    # Calls.

    def begin(self) -> Step:
        """A kept machine goes back to its top-level state. Any other has no history yet."""
        self.held.offers = []
        last = self.history.get(ROOT)
        if not last or self.nodes[last].needs_argument:
            return self.conclude(self.start_of(ROOT))
        return self.conclude(Route(ROOT, {last: Arrival(self.arrive(Target(last), self.scope), "")}))

    def step(self, step: Slice) -> Step:
        self.held.age(step.dt)
        self.visit_below(ROOT, step)
        return self.outcome or "ran"

    def receive(self, sent: Input) -> Step:
        return self.offer(Offer(sent))

    def further_step(self) -> Step | None:
        if "settle" in self.options:
            before = self.transitions
            self.visit_below(ROOT, SETTLING)
            if self.transitions > before:
                return self.outcome or "ran"
        offer = self.held.next_to_offer(self.transitions)
        return self.offer(offer) if offer else super().further_step()

    def end(self) -> None:
        self.leave_below(ROOT, None, "Disabled")
        self.announce()

    def forget(self) -> None:
        super().forget()
        self.kept, self.history = {}, {}

    def source_for(self, target: str) -> str:
        """The state that a jump or a switch leaves, as if it had a rule."""
        if target in self.current:
            return target
        block = next((block for block in self.tree.ancestors(target) if block in self.current), ROOT)
        return self.active_children(block)[0].name

    def force(self, target: Target, skipped: Collection[str] = ()) -> Step:
        if self.status != "Running":
            return "ignored"
        source = self.source_for(target.node)
        block = self.tree.scope(source, [target.node])
        states = {
            "skip_exit": [self.active_children(block)[0].name],
            "skip_enter": [target.node, *self.tree.blocks_between(target.node, block)],
        }
        self.skipped = [(hook, name) for hook in skipped for name in states[hook]]
        return self.run_to_completion(self.conclude(self.follow(Rule([source], target), source, self.scope)))

    def switch(self, name: str) -> str:
        path = [name, *self.tree.ancestors(name)] if name in self.nodes else []
        needs_arguments = any(self.nodes[state].needs_argument for state in path if state not in self.current)
        obstacle = "UnknownTag" if name not in self.nodes else "NeedsArguments" if needs_arguments else None
        if self.status != "Running":
            if obstacle:
                raise Unspecified("which of two errors a switch reports")
            return "NotRunning"
        if not obstacle and name not in self.current:
            self.force(Target(name))
        return obstacle or "ok"

    # Deadlines.

    def deadline(self) -> float:
        cuts = (cut for stay in self.current.values() for cut in self.cuts(stay))
        return min([super().deadline(), self.held.deadline(), *cuts])

    def cuts(self, stay: Activation) -> Iterator[float]:
        may_be_hidden = False
        for rule in filter(self.tests_hold, self.polled(stay)):
            wait = self.wait(rule, stay)
            if self.only_hides(rule):
                may_be_hidden = True
            elif wait > 0 or not (rule.guard or (may_be_hidden and rule.is_wildcard)):
                yield max(wait, 0)

    def wake(self) -> float:
        waits = (
            0 if rule.sustained else max(self.wait(rule, stay), 0)
            for stay in self.current.values()
            for rule in self.polled(stay)
            if rule.sustained or (self.tests_hold(rule) and not self.only_hides(rule))
        )
        return min([super().wake(), self.held.deadline(), *waits])
