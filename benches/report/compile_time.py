"""The CPU time of builds, each against a program of the same kind."""

import resource
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import programs
from cargo import ROOT, STATESCRIPT, TARGET, Profile, build, generate_package, run
from table import Row

STATIG = next(line for line in (ROOT / "benches/Cargo.toml").read_text().splitlines() if line.startswith("statig"))
NOT_INCREMENTAL = "build.incremental=false"
ITEMS = 60


def cargo_seconds(package: Path, command: str, target: Path = TARGET) -> float:
    options = [f"--manifest-path={package / 'Cargo.toml'}", f"--target-dir={target}", f"--config={NOT_INCREMENTAL}"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(["cargo", *command.split(), "--quiet", *options])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def alone(command: str) -> Callable[[Path], float]:
    """The package without its dependencies: a rebuild, less what cargo spends on finding nothing to do."""

    def seconds(package: Path) -> float:
        cargo_seconds(package, command)
        (package / "src/main.rs").touch()
        return cargo_seconds(package, command) - cargo_seconds(package, command)

    return seconds


def cold(package: Path) -> float:
    with tempfile.TemporaryDirectory() as target:
        return cargo_seconds(package, "build", Path(target))


@dataclass(frozen=True)
class Comparison:
    name: str
    seconds: Callable[[Path], float]
    # The first is the baseline.
    programs: list[str]


SOURCES = {
    "statig-60-machines": programs.project(programs.STATIG_MACHINE, ITEMS),
    "60-machines": programs.project(programs.MACHINE, ITEMS),
    "60-graphs": programs.project(programs.GRAPH, ITEMS),
    "statig-1-machine": programs.project(programs.STATIG_MACHINE, 1),
    "1-machine": programs.project(programs.MACHINE, 1),
    "30-wildcards": programs.wildcards(15),
    "120-wildcards": programs.wildcards(60),
    "statig-ring-1000": programs.statig_ring(1000),
    "ring-1000": programs.ring(1000),
    "chain-1000": programs.chain(1000),
}
PROJECTS = ["statig-60-machines", "60-machines", "60-graphs"]
COMPARISONS = [
    Comparison("compile/check", alone("check"), PROJECTS),
    Comparison("compile/debug", alone("build"), PROJECTS),
    Comparison("compile/wildcards", alone("build --release"), ["30-wildcards", "120-wildcards"]),
    Comparison("compile/cold", cold, ["statig-1-machine", "1-machine"]),
    Comparison("compile/large", alone("build"), ["statig-ring-1000", "ring-1000", "chain-1000"]),
]


def write_package(name: str) -> Path:
    return generate_package(f"with-{name}", [STATIG if "statig" in name else STATESCRIPT], SOURCES[name])


def compare(comparison: Comparison, builds: int, checks_programs: bool) -> list[Row]:
    """Noise only ever adds time, so each program keeps its fastest build from rounds taken in turn."""
    packages = [write_package(name) for name in comparison.programs]
    if checks_programs:
        for package in packages:
            run([build(package, Profile("dev", (NOT_INCREMENTAL,)))])
    rounds = [[comparison.seconds(package) for package in packages] for _ in range(builds)]
    best = [min(times) for times in zip(*rounds)]
    return [
        {"build": comparison.name, "program": name, "seconds": f"{seconds:.2f} ({seconds / best[0]:.2f}x)"}
        for name, seconds in zip(comparison.programs, best)
    ]


def report(names: list[str], builds: int) -> list[Row]:
    chosen = [comparison for comparison in COMPARISONS if comparison.name in names or "compile" in names]
    # The debug build is of the same programs, and runs them.
    return [row for comparison in chosen for row in compare(comparison, builds, comparison.name != "compile/check")]
