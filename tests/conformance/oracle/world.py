"""What a case's code can see and change. `support/world.rs` is the same in Rust. Times are in milliseconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple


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

    def roll(self, salt: int, sides: int) -> int:
        x = (salt * 2654435761 + len(self.log) * 40503) & 0xFFFFFFFF
        x = ((x ^ (x >> 15)) * 2246822519) & 0xFFFFFFFF
        return (x ^ (x >> 13)) % sides

    def verdict(self, salt: int) -> Exit | None:
        return {0: Exit("Win", self.roll(salt, 9)), 1: Exit("Lose")}.get(self.roll(salt, 14))

    def updated(self, ident: int, dt: int) -> None:
        self.log.append(f"u{ident}:{dt}" if self.detailed else f"u{ident}")

    def left(self, ident: int, reason: str) -> None:
        self.log.append(f"-{ident}{reason[0] if self.detailed else ''}")


@dataclass
class Vars:
    """An item's one param and one var."""

    power: int
    count: int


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
        return replace(self, bound={**self.bound, **names})

    def seeing(self, states: Mapping[str, object]) -> "Scope":
        return replace(self, states=states)

    def number(self, name: str) -> int:
        value = self.bound[name]
        assert isinstance(value, int)
        return value

    def fields(self, state: str) -> Fields:
        value = self.states[state]
        assert isinstance(value, Fields)
        return value

    def timer(self, state: str) -> Countdown | None:
        value = self.states.get(state)
        assert value is None or isinstance(value, Countdown)
        return value
