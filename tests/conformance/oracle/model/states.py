"""The values of states. The custom ones mirror `support/states.rs`."""

import math
from dataclasses import dataclass, field

import syntax
from effects import run
from expressions import admit
from world import Countdown, Exit, Fields, Input, Scope

NEVER = math.inf


@dataclass
class Outbox:
    """What a hook asked of its node."""

    closes: set[str] = field(default_factory=set)
    events: list[str] = field(default_factory=list)
    opens: set[str] = field(default_factory=set)

    def close(self, port: str) -> None:
        self.opens.discard(port)
        self.closes.add(port)

    def choose(self, port: str, among: list[str]) -> None:
        self.closes.update(other for other in among if other != port)
        self.opens.add(port)

    def in_order(self, ports: list[str]) -> list[tuple[str, str]]:
        return (
            [("close", port) for port in ports if port in self.closes]
            + [("emit", port) for port in sorted(self.events, key=ports.index)]
            + [("open", port) for port in ports if port in self.opens]
        )


@dataclass(frozen=True)
class Slice:
    """The step of one update, and whether `advance` cut it. A settling pass runs no update hooks."""

    dt: int
    exact: bool = False
    settling: bool = False


class State:
    """Its item calls `enter`, `update` and `exit`, which put the inline hooks around the value's own."""

    polled = False

    def __init__(self, node: syntax.Node, scope: Scope) -> None:
        self.node, self.world = node, scope.world
        self.place_in(scope)

    def place_in(self, scope: Scope) -> None:
        """Its hooks see the blocks around it, which may be new each time that a kept state is entered."""
        self.scope = scope.seeing({**scope.states, self.node.name: self})

    def enter(self, out: Outbox) -> None:
        run(self.node.hooks.enter, self.scope)
        self.on_enter(out)
        self.start_nested()

    def update(self, dt: int, out: Outbox) -> None:
        self.on_update(dt, out)
        run(self.node.hooks.update, self.scope.bind(dt=dt))

    def exit(self, reason: str) -> None:
        self.stop_nested()
        self.on_exit(reason)
        run(self.node.hooks.exit, self.scope.bind(why=reason))

    def wake(self) -> float:
        """How long its update may be put off."""
        return 0 if self.polled or self.node.hooks.update else self.next_wake()

    def on_enter(self, out: Outbox) -> None: ...
    def on_update(self, dt: int, out: Outbox) -> None: ...
    def on_exit(self, reason: str) -> None: ...
    def start_nested(self) -> None: ...
    def update_nested(self, step: Slice) -> None: ...
    def stop_nested(self) -> None: ...

    def on_input(self, sent: Input, out: Outbox) -> bool:
        return False

    def on_check(self) -> Exit | None:
        return None

    def time_left(self) -> float:
        return NEVER

    def deadline(self) -> float:
        """Where `advance` must cut."""
        return self.time_left()

    def next_wake(self) -> float:
        return self.deadline()


class Inline(State, Fields):
    def __init__(self, node: syntax.Node, scope: Scope, finishes: bool) -> None:
        super().__init__(node, scope)
        self.x = scope.number("x") if node.parameter else 0
        self.polled = self.finishes = finishes

    def on_check(self) -> Exit | None:
        return self.world.verdict(self.node.id) if self.finishes else None


class Timer(State, Countdown):
    def __init__(self, node: syntax.Node, scope: Scope, duration: int) -> None:
        super().__init__(node, scope)
        self.duration = duration

    def on_update(self, dt: int, out: Outbox) -> None:
        self.elapsed += dt

    def on_check(self) -> Exit | None:
        return Exit("Done") if self.elapsed >= self.duration else None

    def time_left(self) -> float:
        return self.remaining()


class Tick(State):
    """A `Repeat` too, which is one with a number of firings."""

    def __init__(self, node: syntax.Node, scope: Scope, period: int, cap: float, firings: float) -> None:
        super().__init__(node, scope)
        self.period, self.cap, self.firings = period, cap, firings
        self.elapsed = 0
        self.polled = period == 0

    def on_update(self, dt: int, out: Outbox) -> None:
        due, self.elapsed = divmod(self.elapsed + dt, self.period) if self.period else (1, 0)
        fired = int(min(due, self.cap, self.firings))
        self.firings -= fired
        out.events += ["Fired"] * fired

    def on_check(self) -> Exit | None:
        return None if self.firings else Exit("Done")

    def time_left(self) -> float:
        if not self.firings:
            return 0
        return self.firings * self.period - self.elapsed if self.period else NEVER

    def deadline(self) -> float:
        return min(self.time_left(), self.period - self.elapsed if self.period else NEVER)


class Watch(State):
    polled = True

    def __init__(self, node: syntax.Node, scope: Scope, kind: syntax.Watch) -> None:
        super().__init__(node, scope)
        self.test = kind.test

    def on_enter(self, out: Outbox) -> None:
        out.choose("true" if self.test(self.scope) else "false", self.node.subgraphs)

    def on_update(self, dt: int, out: Outbox) -> None:
        self.on_enter(out)


class Until(State):
    polled = True

    def __init__(self, node: syntax.Node, scope: Scope, kind: syntax.Until) -> None:
        super().__init__(node, scope)
        self.test = kind.test

    def on_check(self) -> Exit | None:
        return Exit("Done") if self.test(self.scope) else None


class Listen(State):
    def __init__(self, node: syntax.Node, scope: Scope, kind: syntax.Listen) -> None:
        super().__init__(node, scope)
        self.kind = kind

    def on_input(self, sent: Input, out: Outbox) -> bool:
        scope = admit(self.kind.guard, self.scope.bind(volume=sent.payload))
        if sent.variant != self.kind.pattern.variant or not scope:
            return False
        run(self.kind.block, scope)
        out.events.append("Heard")
        return not self.kind.peek


class Logged(State):
    polled = True

    def on_enter(self, out: Outbox) -> None:
        self.world.log.append(f"+{self.node.id}")
        self.act(out)

    def on_update(self, dt: int, out: Outbox) -> None:
        self.world.updated(self.node.id, dt)
        self.act(out)

    def on_exit(self, reason: str) -> None:
        self.world.left(self.node.id, reason)

    def act(self, out: Outbox) -> None: ...


class Probe(Logged):
    def act(self, out: Outbox) -> None:
        for k in (1, 2, 3):
            roll = self.world.roll(self.node.id + 1000 * k, 10)
            if roll < 2:
                out.events.append(self.node.events[roll])
            elif roll < 4:
                out.opens.add(self.node.subgraphs[roll - 2])
            elif roll < 6:
                out.close(self.node.subgraphs[roll - 4])

    def on_input(self, sent: Input, out: Outbox) -> bool:
        if sent.variant != "Poke":
            return False
        self.world.log.append(f"i{self.node.id}")
        self.act(out)
        return True

    def on_check(self) -> Exit | None:
        return self.world.verdict(self.node.id)


class Stance(Logged):
    variant = "Calm"

    def on_enter(self, out: Outbox) -> None:
        super().on_enter(out)
        out.choose(self.variant, self.node.subgraphs)

    def on_update(self, dt: int, out: Outbox) -> None:
        super().on_update(dt, out)
        if self.world.roll(self.node.id, 3) == 0:
            self.variant = "Fierce" if self.variant == "Calm" else "Calm"
        out.choose(self.variant, self.node.subgraphs)


class Stopwatch(Logged):
    time = 0

    def on_update(self, dt: int, out: Outbox) -> None:
        self.time += dt
        self.world.log.append(f"t{self.time}")


class Fuse(Timer):
    def __init__(self, node: syntax.Node, scope: Scope) -> None:
        super().__init__(node, scope, 350)

    def on_exit(self, reason: str) -> None:
        self.world.left(self.node.id, reason)
