"""What graphs and machines share: the status, and the calls that depend on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import syntax
from effects import run
from model.states import NEVER, Slice, State
from world import Exit, Input, Scope, Unspecified, Vars, World

Step = Literal["ignored", "unhandled", "ran"] | Exit
BuildState = Callable[[syntax.Node, Scope], State]

# Safely short of the 64 at which `advance` gives up on a cycle of zero delays.
MOST_EMPTY_SLICES = 50
# Far short of the 1,024 at which a call gives up on running to completion, to keep logs short.
MOST_FURTHER_STEPS = 30


class Lifecycle(ABC):
    def __init__(self, item: syntax.Item, world: World, build_state: BuildState) -> None:
        self.nodes, self.options, self.on_update = item.nodes, set(item.options), item.update
        self.build_state = build_state
        self.vars = Vars(power=syntax.POWER, count=syntax.POWER)
        self.scope = Scope(world, self.vars)
        self.status = "Ready"
        self.finished_by_itself = False

    @abstractmethod
    def begin(self) -> Step: ...
    @abstractmethod
    def step(self, step: Slice) -> Step: ...
    @abstractmethod
    def receive(self, sent: Input) -> Step: ...
    @abstractmethod
    def end(self) -> None: ...
    @abstractmethod
    def active(self) -> Mapping[str, Sequence[State]]:
        """In declaration order, each with its one value, or its instances if it is a pool."""

    def values(self) -> list[State]:
        return [state for instances in self.active().values() for state in instances]

    def deadline(self) -> float:
        return min(state.deadline() for state in self.values())

    def wake(self) -> float:
        return 0 if self.on_update else min(state.wake() for state in self.values())

    def arrive(self, target: syntax.Target, scope: Scope) -> Scope:
        """The scope of the target's own expression, which has its argument."""
        parameter = self.nodes[target.node].parameter
        default = parameter.default if parameter else None
        return self.scope.bind(x=target.argument(scope) if target.argument else default)

    def further_step(self) -> Step | None:
        """One step of running to completion, if there is one to make."""
        return self.receive(self.vars.inbox.pop(0)) if self.vars.inbox else None

    def run_to_completion(self, own: Step) -> Step:
        """Follows a call's own work, and gives that work's step unless the item finishes."""
        latest: Step | None = own
        for _ in range(MOST_FURTHER_STEPS):
            if isinstance(latest, Exit):
                return latest
            if not (latest := self.further_step()):
                return own
        raise Unspecified("a call that may never complete")

    def finish(self, outcome: Exit) -> Exit:
        self.status, self.finished_by_itself = "Halted", True
        return outcome

    def start(self) -> Step:
        was = self.status
        if was not in ("Ready", "Paused"):
            return "ignored"
        self.status = "Running"
        return self.run_to_completion(self.begin()) if was == "Ready" else "ran"

    def starts_by_itself(self) -> bool:
        if self.status == "Ready":
            return "auto_start" in self.options
        return self.finished_by_itself and "auto_restart" in self.options

    def when_running(self, call: Callable[[], Step]) -> Step:
        if self.starts_by_itself():
            step = self.start() if self.status == "Ready" else self.restart()
            if step != "ran":
                return step
        return call() if self.status == "Running" else "ignored"

    def run_slice(self, step: Slice) -> Step:
        run(self.on_update, self.scope.bind(dt=step.dt))
        return self.run_to_completion(self.step(step))

    def run_input(self, sent: Input) -> Step:
        return self.run_to_completion(self.receive(sent))

    def run_slices(self, dt: int) -> Step:
        empty = 0
        while empty < MOST_EMPTY_SLICES:
            cut = int(min(dt, self.deadline()))
            step = self.run_slice(Slice(cut, exact=True))
            dt -= cut
            if step != "ran" or (dt == 0 and self.deadline() > 0):
                return step
            empty = 0 if cut else empty + 1
        raise Unspecified("a cycle of zero delays")

    def update(self, dt: int) -> Step:
        return self.when_running(lambda: self.run_slice(Slice(dt)))

    def advance(self, dt: int) -> Step:
        return self.when_running(lambda: self.run_slices(dt))

    def send(self, sent: Input) -> Step:
        return self.when_running(lambda: self.run_input(sent))

    def next_wake(self) -> float:
        if self.starts_by_itself():
            return 0
        return self.wake() if self.status == "Running" else NEVER

    def pause(self) -> None:
        if self.status == "Running":
            self.status = "Paused"

    def resume(self) -> None:
        if self.status == "Paused":
            self.status = "Running"

    def stop(self) -> None:
        self.finished_by_itself = False
        if self.status in ("Running", "Paused"):
            self.end()
            self.status = "Halted"

    def reset(self) -> None:
        self.stop()
        self.forget()
        self.status = "Ready"

    def forget(self) -> None:
        self.vars.count, self.vars.inbox = self.vars.power, []

    def restart(self) -> Step:
        self.reset()
        return self.start()

    def reenter(self) -> Step:
        """Starts a nested item, which may have been kept from an earlier activation."""
        self.status = "Running"
        return self.run_to_completion(self.begin())
