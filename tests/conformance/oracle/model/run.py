"""Makes calls on an item and logs them. `support/subject.rs` does the same in Rust."""

from collections.abc import Iterable

import syntax
from effects import change_timer
from model.build import build_item
from model.lifecycle import Step
from model.machine import Machine
from model.states import NEVER, Timer
from world import Exit, Input, Unspecified, World


class Run:
    def __init__(self, item: syntax.Item, calls: Iterable[str] = (), detailed: bool = True) -> None:
        self.world = World(detailed)
        self.subject = build_item(item, self.world)
        for call in calls:
            self.call(call)

    def call(self, call: str) -> None:
        """Logs its effects, then its result and what is active."""
        words = call.split(":")
        result = self.result(words)
        if isinstance(result, Exit) and not self.world.detailed:
            result = "finished"
        self.world.log.append(f"{words[0]}={result or ''}[{','.join(self.subject.active())}]")

    def timers(self) -> list[Timer]:
        values = self.subject.values()
        return [state for state in values if isinstance(state, Timer) and isinstance(state.node.kind, syntax.Timer)]

    def result(self, words: list[str]) -> Step | str | None:
        subject = self.subject
        match words:
            case ["start"]:
                return subject.start()
            case ["restart"]:
                return subject.restart()
            case ["update", dt]:
                return subject.update(int(dt))
            case ["advance", dt]:
                return subject.advance(int(dt))
            case ["send", variant, *payload]:
                return subject.send(Input(variant, *map(int, payload)))
            case ["pause" | "resume" | "stop" | "reset" as method]:
                getattr(subject, method)()
            case ["status"]:
                return subject.status
            case ["wake"]:
                wake = subject.next_wake()
                return "never" if wake == NEVER else str(int(wake))
            case ["timers"]:
                return ",".join(str(timer.remaining()) for timer in self.timers())
            case ["extend" | "rewind" as verb, name]:
                for timer in self.timers():
                    if timer.node.name == name:
                        change_timer(timer, verb)
            case ["flags", flags]:
                self.world.flags = int(flags)
            case ["count"]:
                return str(subject.vars.count)
            case ["count", value]:
                subject.vars.count = int(value)
            case _:
                assert isinstance(subject, Machine)
                return machine_result(subject, words)
        return None


def machine_result(machine: Machine, words: list[str]) -> Step | str:
    match words:
        case ["jump", keyword, *skipped]:
            return machine.force(machine.item.jumps[keyword], skipped)
        case ["switch" | "switch_by_tag", name]:
            return machine.switch(name)
        case ["time"]:
            if not machine.current:
                raise Unspecified("the time in no state")
            return str(machine.active_children(syntax.ROOT)[0].time)
        case ["leaf"]:
            deepest_first = sorted(machine.active(), key=lambda name: -len(machine.tree.ancestors(name)))
            return deepest_first[0] if deepest_first else ""
    raise ValueError(f"unknown call {words}")
