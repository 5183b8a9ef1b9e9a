"""From declarations to running values, and items as the states of other items."""

import syntax
from model import states
from model.graph import Graph
from model.lifecycle import Step
from model.machine import Machine
from model.states import NEVER, Outbox, Slice, State
from world import Exit, Input, Scope, Unspecified, World

CUSTOM = {"Probe": states.Probe, "Stance": states.Stance, "Fuse": states.Fuse, "Stopwatch": states.Stopwatch}


class Nested(State):
    """Holds the exit of its item until the next check."""

    def __init__(self, node: syntax.Node, scope: Scope, kind: syntax.Nested) -> None:
        super().__init__(node, scope)
        self.inner = build_item(kind.item, scope.world)
        self.held: Exit | None = None
        if kind.power:
            self.inner.vars.power = self.inner.vars.count = kind.power(scope)

    def hold(self, step: Step) -> Step:
        self.held = step if isinstance(step, Exit) else None
        return step

    def start_nested(self) -> None:
        if self.held:
            raise Unspecified("what is kept of an item that was interrupted while it held an exit")
        self.hold(self.inner.reenter())

    def update_nested(self, step: Slice) -> None:
        if not self.held and not step.settling:
            self.hold(self.inner.run_slice(step))

    def stop_nested(self) -> None:
        self.inner.stop()

    def on_input(self, sent: Input, out: Outbox) -> bool:
        return not self.held and self.hold(self.inner.run_input(sent)) != "unhandled"

    def on_check(self) -> Exit | None:
        return self.held

    def deadline(self) -> float:
        return 0 if self.held else self.inner.deadline()

    def next_wake(self) -> float:
        return 0 if self.held else self.inner.wake()


def build_state(node: syntax.Node, scope: Scope) -> State:
    match kind := node.kind:
        case syntax.Inline(finishes):
            return states.Inline(node, scope, finishes)
        case syntax.Composite():
            return states.Inline(node, scope, finishes=False)
        case syntax.Until():
            return states.Until(node, scope, kind)
        case syntax.Watch():
            return states.Watch(node, scope, kind)
        case syntax.Listen():
            return states.Listen(node, scope, kind)
        case syntax.Timer(duration):
            return states.Timer(node, scope, duration(scope))
        case syntax.Tick(period, max_catch_up):
            return states.Tick(node, scope, period(scope), cap=max_catch_up or NEVER, firings=NEVER)
        case syntax.Repeat(period, times):
            return states.Tick(node, scope, period(scope), cap=NEVER, firings=times or 1)
        case syntax.Custom(name):
            return CUSTOM[name](node, scope)
        case syntax.Nested():
            return Nested(node, scope, kind)
    raise TypeError(f"{node.name} is not a state")


def build_item(item: syntax.Item, world: World) -> Graph | Machine:
    return Graph(item, world, build_state) if isinstance(item, syntax.Graph) else Machine(item, world, build_state)
