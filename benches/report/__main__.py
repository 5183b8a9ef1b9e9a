"""Checks the workloads' checksums, and prints their instructions, time and bytes as ratios."""

import argparse
import shutil
import sys

import code_size
import compile_time
import graph_size
from cargo import DEBUG, FAT_LTO, ONE_UNIT, RELEASE, ROOT, build
from measure import Measures, Program
from table import print_table

WORKLOADS = [
    *("player", "protocol", "guards", "squad", "platoon", "hero"),
    *("ability", "channel", "beam", "leech", "barrage"),
]
SUBJECTS = [*WORKLOADS, "sample", "crowd", "graph-size", "code-size", "compile"]
GROUPS = {"workloads": WORKLOADS, "all": [subject for subject in SUBJECTS if subject != "sample"]}
BUILDS = [comparison.name for comparison in compile_time.COMPARISONS]
CHOICES = [*GROUPS, *SUBJECTS, *BUILDS]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 benches/report", description=__doc__)
    add = parser.add_argument
    add("subjects", nargs="*", metavar="SUBJECT", help=f"any of {', '.join(CHOICES)} (default: all)")
    add("-i", "--instructions", action="store_true", help="count instructions, and skip the clock")
    add("-t", "--time", action="store_true", help="read the clock, and skip callgrind")
    add("--no-peers", action="store_true", help="measure only the baseline and statescript")
    add("--rounds", type=int, default=5, help="how often each contender is timed (default: 5)")
    add("--builds", type=int, default=2, help="how often each compile is timed (default: 2)")
    profile = parser.add_mutually_exclusive_group()
    for switch, chosen, meaning in [
        ("--lto", FAT_LTO, "build with fat LTO"),
        ("--one-unit", ONE_UNIT, "build with one codegen unit"),
        ("--debug", DEBUG, "build in the dev profile"),
    ]:
        profile.add_argument(switch, dest="profile", action="store_const", const=chosen, help=meaning)
    parser.set_defaults(profile=RELEASE)

    arguments = parser.parse_args()
    if unknown := [subject for subject in arguments.subjects if subject not in CHOICES]:
        parser.error(f"no subject `{unknown[0]}`; choose from {', '.join(CHOICES)}")
    if min(arguments.rounds, arguments.builds) < 1:
        parser.error("--rounds and --builds must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    subjects = [each for name in arguments.subjects or ["all"] for each in GROUPS.get(name, [name])]
    both = arguments.instructions == arguments.time
    measures = Measures(
        instructions=both or arguments.instructions,
        rounds=arguments.rounds if both or arguments.time else 0,
        peers=not arguments.no_peers,
    )
    builds = [subject for subject in subjects if subject.startswith("compile")]
    if measures.instructions and set(subjects) - {*builds, "code-size"} and not shutil.which("valgrind"):
        sys.exit("Counting instructions needs valgrind. Install it, or pass --time.")

    profile = arguments.profile
    if chosen := [subject for subject in subjects if subject in (*WORKLOADS, "sample", "crowd")]:
        program = Program(build(ROOT / "benches", profile), profile)
        print_table(f"Per event or update, {profile.name} profile", program.report(chosen, measures))
    if "graph-size" in subjects:
        program = Program(build(graph_size.write_package(), profile), profile)
        print_table(f"Per update by graph size, {profile.name} profile", program.report(["graph-size"], measures))
    if "code-size" in subjects:
        print_table("Bytes of code for each further item", code_size.report())
    if builds:
        print_table("CPU time of builds", compile_time.report(builds, arguments.builds))


main()
