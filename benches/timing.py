"""Runs programs and times them. The machines are noisy, so rivals take turns and each keeps its best time."""

from __future__ import annotations

import resource
import subprocess
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
GRIDWIT: str = str(ROOT / "target/release/gridwit")
CHECK: list[str] = [GRIDWIT, "check", "--format", "line"]
ONE_THREAD: list[str] = ["--threads", "1"]


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, text=True, capture_output=True).stdout


def cpu_seconds(command: list[str], path: Path | None = None) -> tuple[float, str]:
    """The user and system time of a whole process that reads `path`, and what it printed."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with open(path or "/dev/null") as stdin, open(ROOT / "target/bench-output", "w+") as stdout:
        before = used()
        subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL)
        seconds = used() - before
        stdout.seek(0)
        return seconds, stdout.read()


def take_turns(commands: list[list[str]], path: Path | None, rounds: int) -> list[tuple[float, str]]:
    results = [[cpu_seconds(command, path) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*results)]


def generated(options: str, count: int) -> str:
    return run([GRIDWIT, "generate", *options.split(), "--count", str(count), "--seed", "1"])
