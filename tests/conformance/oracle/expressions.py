"""The Rust expressions that cases use. `str` gives the source, and calling one gives its value."""

from dataclasses import dataclass
from typing import Literal

from world import Exit, Scope


@dataclass(frozen=True)
class Constant:
    value: int

    def __call__(self, scope: Scope) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Var:
    name: Literal["power", "count"]

    def __call__(self, scope: Scope) -> int:
        return scope.vars.power if self.name == "power" else scope.vars.count

    def __str__(self) -> str:
        return f"self.{self.name}"


@dataclass(frozen=True)
class Bound:
    """A node's parameter `x`, an exit's payload `won`, or an input's payload `volume`, which is a reference."""

    name: Literal["x", "won", "volume"]

    def __call__(self, scope: Scope) -> int:
        return scope.number(self.name)

    def __str__(self) -> str:
        return "*volume" if self.name == "volume" else self.name


@dataclass(frozen=True)
class Field:
    state: str

    def __call__(self, scope: Scope) -> int:
        return scope.fields(self.state).x

    def __str__(self) -> str:
        return f"{self.state}.x"


@dataclass(frozen=True)
class Roll:
    salt: int
    sides: int

    def __call__(self, scope: Scope) -> int:
        return scope.world.roll(self.salt, self.sides)

    def __str__(self) -> str:
        return f"w.roll({self.salt}, {self.sides})"


Number = Constant | Var | Bound | Field | Roll


@dataclass(frozen=True)
class Chance:
    roll: Roll

    def __call__(self, scope: Scope) -> bool:
        return self.roll(scope) == 0

    def __str__(self) -> str:
        return f"{self.roll} == 0"


@dataclass(frozen=True)
class Odd:
    number: Number

    def __call__(self, scope: Scope) -> bool:
        return self.number(scope) % 2 == 1

    def __str__(self) -> str:
        return f"{self.number} % 2 == 1"


Test = Chance | Odd


@dataclass(frozen=True)
class Span:
    """A duration that is worked out at run time, and is never zero."""

    number: Number

    def __call__(self, scope: Scope) -> int:
        return (self.number(scope) % 4 + 1) * 150

    def __str__(self) -> str:
        return f"span({self.number})"


Time = Constant | Span


@dataclass(frozen=True)
class Ending:
    """The value of a `halt` or `complete`."""

    port: Literal["Win", "Lose", "Done"]
    payload: Number | None = None

    def __call__(self, scope: Scope) -> Exit:
        return Exit(self.port, self.payload(scope) if self.payload else None)

    def __str__(self) -> str:
        return f"Outcome::{self.port}" + (f"({self.payload})" if self.payload else "")
