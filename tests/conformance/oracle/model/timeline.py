"""The timed run of `support/timing.rs`, as a sleeper makes it."""

from collections.abc import Callable

import syntax
from model.run import Run
from world import Exit, Unspecified

TOTAL = 6000
# When the world intrudes, and how.
INTRUSIONS = [
    *[(430, "send:Poke"), (910, "flags:10"), (1270, "send:Shout:3"), (1900, "send:Poke"), (2350, "flags:12")],
    *[(2410, "send:Shout:4"), (3330, "send:Poke"), (3380, "send:Poke"), (4100, "flags:3"), (4720, "send:Shout:7")],
]


def timeline(item: syntax.Item, next_step: Callable[[float], float]) -> list[tuple[int, str]]:
    """Each effect with its time. `next_step` is given how long the item may sleep."""
    run, times, now = Run(item), list[int](), 0

    def call(words: str) -> None:
        if isinstance(result := run.result(words.split(":")), Exit):
            run.world.log.append(str(result))
            if run.subject.starts_by_itself():
                restart()
        times.extend([now] * (len(run.world.log) - len(times)))

    def restart() -> None:
        if isinstance(run.subject.advance(0), Exit):
            raise Unspecified("an item that finishes as soon as it restarts")

    call("start")
    call("advance:0")
    for until, intrusion in [*INTRUSIONS, (TOTAL, "stop")]:
        while now < until:
            dt = int(min(next_step(run.subject.next_wake()), until - now))
            now += dt
            call(f"advance:{dt}")
        call(intrusion)
        call("advance:0")
    return list(zip(times, run.world.log))


def slept(item: syntax.Item) -> list[tuple[int, str]]:
    return timeline(item, lambda wake: max(wake, 1))
