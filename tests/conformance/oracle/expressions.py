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
    """A node's parameter `x`, an exit's payload `won`, a guard's `found`, or an input's `volume`, a reference."""

    name: Literal["x", "won", "found", "volume"]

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


@dataclass(frozen=True)
class Flag:
    """Only the script changes it, so it can hold for a long time."""

    bit: int

    def __call__(self, scope: Scope) -> bool:
        return scope.world.flags >> self.bit & 1 == 1

    def __str__(self) -> str:
        return f"w.flag({self.bit})"


Test = Chance | Odd | Flag


@dataclass(frozen=True)
class Let:
    """A guard that binds `found` if its test holds. With `further`, it is a chain."""

    test: Test
    value: Number
    further: Test | None = None

    def __str__(self) -> str:
        chain = f" && {self.further}" if self.further else ""
        return f"let Some(found) = found_if({self.test}, {self.value}){chain}"


Guard = Test | Let


def admit(guard: Guard | None, scope: Scope) -> Scope | None:
    """The names that the code behind the guard can use, if it holds."""
    if not isinstance(guard, Let):
        return scope if not guard or guard(scope) else None
    return admit(guard.further, scope.bind(found=guard.value(scope))) if guard.test(scope) else None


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
