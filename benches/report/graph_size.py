"""Graphs of growing size with the same number of active nodes, whose updates should all cost the same."""

from pathlib import Path

from cargo import STATESCRIPT, generate_package, local

SIZES = [10, 100, 1000]


def timer_chain(length: int) -> list[str]:
    """The statements of `length` timers, each of which starts the next."""
    return [
        *(f"state t{i} = Timer::millis(250);" for i in range(length)),
        "start -> t0;",
        *(f"t{i}.Done -> t{i + 1};" for i in range(length - 1)),
    ]


def graph(name: str, size: int, polled: bool) -> str:
    """A tick, and perhaps a polled state, stay active while one timer after another runs."""
    statements = ["state pulse = Tick::millis(250);", "start -> pulse;", "pulse.Fired -> do { *count += 1; };"]
    if polled:
        statements += ["state poll = Poll;", "start -> poll;"]
    timers = size - 1 - polled
    statements += [*timer_chain(timers), f"t{timers - 1}.Done -> halt;"]
    body = "\n".join(statements)
    return f"graph! {{ graph {name}(count: &mut u64) {{\n{body}\n}} }}\n"


def write_package() -> Path:
    driver = Path(__file__).with_name("graph_size.rs").read_text()
    graphs = (graph(f"{kind}{size}", size, kind == "Polled") for kind in ("Timers", "Polled") for size in SIZES)
    harness = local("statescript-harness", "benches/harness")
    return generate_package("graph-size", [STATESCRIPT, harness], driver + "".join(graphs))
