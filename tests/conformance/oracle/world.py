"""What a case's code can see and change. `support/world.rs` is the same in Rust. Times are in milliseconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

WITH_PAYLOAD = ["Win", "Some", "Ok", "Err"]


class Unspecified(Exception):
    """The run has reached a corner where the language allows more than one result."""


class Exit(NamedTuple):
    port: str
    payload: int | None = None

    def __str__(self) -> str:
        return self.port if self.payload is None else f"{self.port}({self.payload})"


class Input(NamedTuple):
    variant: str
    payload: int = 0


@dataclass
class World:
    """The context. A roll depends on the length of the log, so one effect out of order changes all that follows."""

    detailed: bool = True
    log: list[str] = field(default_factory=list)
    flags: int = 0b0101

    def roll(self, salt: int, sides: int) -> int:
        x = (salt * 2654435761 + len(self.log) * 40503) & 0xFFFFFFFF
        x = ((x ^ (x >> 15)) * 2246822519) & 0xFFFFFFFF
        return (x ^ (x >> 13)) % sides

    def verdict(self, salt: int) -> Exit | None:
        return {0: Exit("Win", self.roll(salt, 9)), 1: Exit("Lose")}.get(self.roll(salt, 14))

    def decide(self, salt: int, ports: Sequence[str]) -> Exit:
        """The value of a choice that works something out."""
        self.log.append(f"c{salt}")
        port = ports[self.roll(salt, 2)]
        return Exit(port, self.roll(salt, 9) if port in WITH_PAYLOAD else None)

    def updated(self, ident: int, dt: int) -> None:
        self.log.append(f"u{ident}:{dt}" if self.detailed else f"u{ident}")

    def left(self, ident: int, reason: str) -> None:
        self.log.append(f"-{ident}{reason[0] if self.detailed else ''}")


@dataclass
class Vars:
    """An item's one param, its counter, and the queue that it pulls from."""

    power: int
    count: int
    inbox: list[Input] = field(default_factory=list)


class Fields:
    """The value of an inline state: its one parameter."""

    x = 0


class Countdown:
    """The value of a `Timer`."""

    duration = 0
    elapsed = 0

    def remaining(self) -> int:
        return max(self.duration - self.elapsed, 0)


@dataclass(frozen=True)
class Scope:
    """The names that one expression or block can use."""

    world: World
    vars: Vars
    states: Mapping[str, object] = field(default_factory=dict)
    bound: Mapping[str, int | str | None] = field(default_factory=dict)

    def bind(self, **names: int | str | None) -> "Scope":
        return Scope(self.world, self.vars, self.states, {**self.bound, **names})

    def seeing(self, states: Mapping[str, object]) -> "Scope":
        return Scope(self.world, self.vars, states, self.bound)

    def number(self, name: str) -> int:
        value = self.bound[name]
        assert isinstance(value, int)
        return value

    def fields(self, state: str) -> Fields:
        value = self.states[state]
        assert isinstance(value, Fields)
        return value

    def instances(self, state: str) -> Sequence[object]:
        """A graph's block gets a list for each active state, and all other code gets the one value."""
        value = self.states.get(state, [])
        return value if isinstance(value, list) else [value]

    def timers(self, state: str) -> list[Countdown]:
        return [value for value in self.instances(state) if isinstance(value, Countdown)]
