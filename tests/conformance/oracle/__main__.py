"""Writes conformance cases as Rust tests, with the logs that the model expects."""

import argparse
import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

import forge
import rust
from generate.cases import random_cases
from generate.families import FAMILIES, Feature
from model.run import Run

SUITE = Path(__file__).resolve().parents[1]
ROOT = SUITE.parents[1]
CHECKED_IN_SEED = 7
CHECKED_IN_CASES = {
    **{"mixed": 16, "built_ins": 16, "statecharts": 10, "abilities": 12, "twins": 3},
    **{"time_driven": 4, "timed_statecharts": 5, "sleepers": 4},
}


def random_module(family: str, seed: int, count: int, without: frozenset[Feature] = frozenset()) -> str:
    cases = list(itertools.islice(random_cases(FAMILIES[family].without(without), seed), count))
    return rust.module(f"Random cases of the `{family}` family, from seed {seed}.", cases)


def forge_module() -> str:
    cases = forge.cases()
    for case in cases:
        if Run(case.item, case.calls, case.detailed).world.log != case.expected:
            sys.exit(f"The model disagrees with Forge on {case.item.name}.")
    return rust.module("Graphs with the logs that Forge 0.4.0 (gamesmiths-guild/forge) produced for them.", cases)


def regenerate(check: bool) -> None:
    modules = {family: random_module(family, CHECKED_IN_SEED, count) for family, count in CHECKED_IN_CASES.items()}
    for name, text in {"recorded_graphs": forge_module(), **modules}.items():
        path = SUITE / "cases" / f"{name}.rs"
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date: run `python3 tests/conformance/oracle regenerate`.")


def passes(cases: Path) -> bool:
    """Runs them as a temporary test target of the workspace, where the support code has its dependencies."""
    target = ROOT / "tests/fresh_cases.rs"
    modules = {"support": SUITE / "support/mod.rs", "cases": cases}
    lines = [f"#[path = {json.dumps(str(path))}] mod {name};" for name, path in modules.items()]
    target.write_text("\n".join(["#![allow(dead_code, unused_imports)]", *lines]))
    try:
        return subprocess.run(["cargo", "test", "--quiet", "--test", target.stem], cwd=ROOT).returncode == 0
    finally:
        target.unlink()


def fresh(families: list[str], seeds: range, count: int, without: frozenset[Feature]) -> None:
    directory = ROOT / "target/conformance"
    directory.mkdir(parents=True, exist_ok=True)
    failed = []
    for seed, family in itertools.product(seeds, families):
        print(f"{family}, seed {seed}", flush=True)
        cases = directory / f"{family}_{seed}.rs"
        cases.write_text(random_module(family, seed, count, without))
        if not passes(cases):
            failed.append(str(cases))
    if failed:
        sys.exit("\n".join(["These have cases that fail:", *failed]))
    print(f"All {len(seeds) * len(families) * count} cases pass.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 tests/conformance/oracle", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("regenerate", help="write the cases that are checked in").add_argument
    add("--check", action="store_true", help="only fail if they are out of date")
    add = commands.add_parser("fresh", help="generate new cases and run them").add_argument
    add("--seeds", type=int, default=1, help="how many seeds to run (default: 1)")
    add("--first", type=int, default=random.randrange(1_000_000), help="the first seed (default: a random one)")
    add("--cases", type=int, default=30, help="how many cases per seed and family (default: 30)")
    add("--family", choices=FAMILIES, action="append", help="may be repeated (default: all)")
    add("--without", choices=[feature.name for feature in Feature], nargs="+", default=[], help="features to leave out")

    arguments = parser.parse_args()
    if arguments.command == "regenerate":
        regenerate(arguments.check)
    elif min(arguments.seeds, arguments.cases) < 1:
        parser.error("--seeds and --cases must be at least 1")
    else:
        seeds = range(arguments.first, arguments.first + arguments.seeds)
        without = frozenset(Feature[name] for name in arguments.without)
        fresh(arguments.family or list(FAMILIES), seeds, arguments.cases, without)


main()
