"""Building the workspace's programs and the generated ones."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
OUTPUT = TARGET / "benches"


@dataclass(frozen=True)
class Profile:
    name: str
    settings: tuple[str, ...] = ()
    # The profile that cargo is asked for, if that has another name.
    base: str | None = None


RELEASE = Profile("release")
FAT_LTO = Profile("lto", ('profile.lto.inherits="release"', 'profile.lto.lto="fat"'))
ONE_UNIT = Profile("one-unit", ("profile.release.package.statescript-benches.codegen-units=1",), base="release")
DEBUG = Profile("dev")


def run(command: Sequence[str | Path], *, quiet: bool = False) -> str:
    """The command's output. Ends the report if it fails; `quiet` holds back its standard error until then."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE if quiet else None, text=True)
    if done.returncode:
        sys.exit(f"{done.stderr or ''}failed: {' '.join(map(str, command))}")
    return done.stdout


def build(package: Path, profile: Profile) -> Path:
    """Builds the package in that directory, and returns its executable."""
    output = run(
        [
            *("cargo", "build", "--quiet", "--message-format=json-render-diagnostics"),
            f"--manifest-path={package / 'Cargo.toml'}",
            f"--target-dir={TARGET}",
            f"--profile={profile.base or profile.name}",
            *(f"--config={setting}" for setting in profile.settings),
        ]
    )
    return next(Path(path) for line in output.splitlines() if (path := json.loads(line).get("executable")))


def local(name: str, directory: str) -> str:
    """A dependency on a package of the workspace."""
    return f"{name} = {{ path = {json.dumps(str(ROOT / directory))} }}"


STATESCRIPT = local("statescript", "statescript")


def generate_package(name: str, dependencies: list[str], main: str) -> Path:
    """Writes a package outside the workspace, so that no other member turns on features for it."""
    package = OUTPUT / "generated" / name
    (package / "src").mkdir(parents=True, exist_ok=True)
    manifest = ["[package]", f'name = "{name}"', 'edition = "2024"', "[workspace]", "[dependencies]", *dependencies]
    for path, text in ((package / "Cargo.toml", "\n".join(manifest)), (package / "src/main.rs", main)):
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
    shutil.copy(ROOT / "Cargo.lock", package)
    return package
