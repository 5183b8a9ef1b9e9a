"""The bytes of code and constants that an item adds to a program."""

import programs
from cargo import RELEASE, STATESCRIPT, Profile, build, generate_package, run
from compile_time import STATIG
from table import Row

SMALL = Profile("small", ('profile.small.inherits="release"', 'profile.small.opt-level="s"', "profile.small.lto=true"))
MORE = 8
ITEMS = [
    ("statig-machine", STATIG, programs.STATIG_MACHINE),
    ("machine", STATESCRIPT, programs.MACHINE),
    ("graph", STATESCRIPT, programs.GRAPH),
]


def program_bytes(name: str, dependency: str, source: str, profile: Profile) -> int:
    executable = build(generate_package(name, [dependency], source), profile)
    run([executable])
    text, data, *_ = run(["size", executable]).splitlines()[1].split()
    return int(text) + int(data)


def report() -> list[Row]:
    rows = []
    for name, dependency, item in ITEMS:
        row = {"item of 8 nodes": name}
        for heading, profile in (("release", RELEASE), ("for size, with LTO", SMALL)):
            one, more = (
                program_bytes(f"size-of-{count}-{name}", dependency, programs.project(item, count), profile)
                for count in (1, 1 + MORE)
            )
            row[heading] = str((more - one) // MORE)
        rows.append(row)
    return rows
