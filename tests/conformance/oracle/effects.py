"""The Rust statements that cases use. `str` gives the source, and calling one does what it does."""

from dataclasses import dataclass
from typing import Literal

from expressions import Number
from world import Countdown, Input, Scope

EXTENSION = 150


@dataclass(frozen=True)
class Note:
    mark: str
    id: int

    def __call__(self, scope: Scope) -> None:
        scope.world.log.append(f"{self.mark}{self.id}")

    def __str__(self) -> str:
        return f"w.note('{self.mark}', {self.id});"


@dataclass(frozen=True)
class NoteUpdate:
    id: int

    def __call__(self, scope: Scope) -> None:
        scope.world.updated(self.id, scope.number("dt"))

    def __str__(self) -> str:
        return f"w.updated({self.id}, dt);"


@dataclass(frozen=True)
class NoteExit:
    id: int

    def __call__(self, scope: Scope) -> None:
        scope.world.left(self.id, str(scope.bound["why"]))

    def __str__(self) -> str:
        return f"w.left({self.id}, why);"


@dataclass(frozen=True)
class NoteChange:
    def __call__(self, scope: Scope) -> None:
        scope.world.log.append(f"{scope.bound['old'] or ''}>{scope.bound['new'] or ''}")

    def __str__(self) -> str:
        return "w.changed(old, new);"


@dataclass(frozen=True)
class Show:
    number: Number

    def __call__(self, scope: Scope) -> None:
        scope.world.log.append(f"#{self.number(scope)}")

    def __str__(self) -> str:
        return f"w.note('#', {self.number});"


@dataclass(frozen=True)
class Count:
    def __call__(self, scope: Scope) -> None:
        scope.vars.count += 1

    def __str__(self) -> str:
        return "self.count += 1;"


@dataclass(frozen=True)
class Raise:
    sent: Input

    def __call__(self, scope: Scope) -> None:
        scope.vars.inbox.append(self.sent)

    def __str__(self) -> str:
        payload = f"({self.sent.payload})" if self.sent.variant == "Shout" else ""
        return f"self.inbox.push_back(Input::{self.sent.variant}{payload});"


@dataclass(frozen=True)
class Increment:
    state: str

    def __call__(self, scope: Scope) -> None:
        scope.fields(self.state).x += 1

    def __str__(self) -> str:
        return f"{self.state}.x += 1;"


@dataclass(frozen=True)
class ShowActive:
    """In a graph's block, where a state's name is an `Option`, and a pool's is an iterator."""

    state: str
    pooled: bool = False

    def __call__(self, scope: Scope) -> None:
        scope.world.log.append(f"?{len(scope.instances(self.state))}")

    def __str__(self) -> str:
        if self.pooled:
            return f"w.note('?', {self.state}.len().try_into().unwrap());"
        return f"w.note('?', {self.state}.is_some().into());"


TimerVerb = Literal["read", "extend", "rewind"]


def change_timer(timer: Countdown, verb: str) -> None:
    if verb == "extend":
        timer.duration += EXTENSION
    elif verb == "rewind":
        timer.elapsed = 0


@dataclass(frozen=True)
class UseTimer:
    """`optional` is for a graph's blocks; a state's hooks and the rules that leave it have the value itself."""

    state: str
    verb: TimerVerb
    optional: bool
    pooled: bool = False

    def __call__(self, scope: Scope) -> None:
        for timer in scope.timers(self.state):
            change_timer(timer, self.verb)
            if self.verb == "read":
                scope.world.log.append(f"r{timer.remaining()}")

    def __str__(self) -> str:
        timer = "timer" if self.optional else self.state
        statement = {
            "read": f"w.note('r', millis({timer}.remaining()));",
            "extend": f"{timer}.extend(EXTENSION);",
            "rewind": f"{timer}.rewind();",
        }[self.verb]
        if self.pooled:
            return f"for timer in {self.state} {{ {statement} }}"
        return f"if let Some(timer) = {self.state} {{ {statement} }}" if self.optional else statement


Effect = Note | NoteUpdate | NoteExit | NoteChange | Show | Count | Raise | Increment | ShowActive | UseTimer
Block = tuple[Effect, ...]


def run(block: Block, scope: Scope) -> None:
    for effect in block:
        effect(scope)
