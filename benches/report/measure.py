"""Instructions and time of a program that speaks the command line of `benches/harness`."""

import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from cargo import OUTPUT, Profile, run
from table import Row

PEERS = {"statig", "smlang", "rust-fsm"}


@dataclass(frozen=True)
class Measures:
    instructions: bool
    rounds: int
    peers: bool


@dataclass(frozen=True)
class Contender:
    workload: str
    name: str
    operations: int
    size: int


@dataclass(frozen=True)
class Program:
    executable: Path
    profile: Profile

    def report(self, subjects: list[str], measures: Measures) -> list[Row]:
        """A row for each contender of the subjects' workloads."""
        workloads: dict[str, list[Contender]] = {}
        for line in run([self.executable, "list"]).splitlines():
            workload, name, operations, size = line.split()
            if workload.split("/")[0] in subjects and (measures.peers or name not in PEERS):
                workloads.setdefault(workload, []).append(Contender(workload, name, int(operations), int(size)))
        return [row for contenders in workloads.values() for row in self.compare(contenders, measures)]

    def compare(self, contenders: list[Contender], measures: Measures) -> list[Row]:
        """Checks one workload's checksums, and sets each figure beside that of the first contender."""
        run([self.executable, "check", contenders[0].workload])
        rows = [{"workload": contender.workload, "contender": contender.name} for contender in contenders]

        def add_column(heading: str, values: list[float], decimals: int) -> None:
            for row, value in zip(rows, values):
                row[heading] = f"{value:.{decimals}f} ({value / values[0]:.2f}x)"

        if measures.instructions:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                add_column("instructions", list(pool.map(self.instructions, contenders)), 2)
        if measures.rounds:
            add_column("nanoseconds", self.best_times(contenders, measures.rounds), 2)
        add_column("bytes", [contender.size for contender in contenders], 0)
        return rows

    def output(self, tool: str, contender: Contender) -> Path:
        directory = OUTPUT / tool / self.profile.name
        directory.mkdir(parents=True, exist_ok=True)
        return directory / f"{contender.workload.replace('/', '-')}.{contender.name}"

    def instructions(self, contender: Contender) -> float:
        profile = self.output("callgrind", contender)
        options = ["--toggle-collect=*counted_by_callgrind*", "--dump-instr=yes", f"--callgrind-out-file={profile}"]
        once = [str(self.executable), "once", contender.workload, contender.name]
        run(["valgrind", "--tool=callgrind", *options, *once], quiet=True)
        summary = next(line for line in profile.read_text().splitlines() if line.startswith("summary:"))
        return int(summary.split()[1]) / contender.operations

    def best_times(self, contenders: list[Contender], rounds: int) -> list[float]:
        """Noise only ever adds time, so each keeps its fastest sample from rounds taken in turn."""
        best = dict.fromkeys(contenders, math.inf)
        for _ in range(rounds):
            for contender in contenders:
                best[contender] = min(best[contender], self.fastest_sample(contender))
        return list(best.values())

    def fastest_sample(self, contender: Contender) -> float:
        directory = self.output("criterion", contender)
        run([self.executable, "time", contender.workload, contender.name, directory], quiet=True)
        samples = json.loads((directory / "round/run/new/sample.json").read_text())
        return min(float(time / runs) for time, runs in zip(samples["times"], samples["iters"])) / contender.operations
