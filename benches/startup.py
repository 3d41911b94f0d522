"""How long a whole run on one small puzzle takes, beside a program that does nothing."""

from __future__ import annotations

import os
import shutil
import statistics
import sys

from timing import GRIDWIT, ROOT, run

ROUNDS: int = 500
FILES: dict[str, str] = {
    "a 6x6 KenKen": "puzzles/kenken/hard-6.puzzle",
    "a 6x6 Sudoku": "puzzles/sudoku/six.puzzle",
    "a written keyword, `thermo`": "puzzles/rules/thermo.puzzle",
    "a kind of the library, Hitori": "puzzles/kinds/hitori.puzzle",
    "a kind with shared parts, Akari": "puzzles/kinds/akari.puzzle",
}
LINKED: str = "puzzles/kinds/hitori.puzzle"


def seconds_of(command: list[str]) -> float:
    """The child's own CPU time. By the clock, Python's share of each start would hide the difference."""
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime


def race() -> None:
    link = run([GRIDWIT, "convert", "--to", "puzzlink", str(ROOT / LINKED)]).strip()
    commands = {"`true`": [shutil.which("true") or "/bin/true"]}
    commands |= {name: [GRIDWIT, str(ROOT / path)] for name, path in FILES.items()}
    commands["that Hitori as a puzz.link URL"] = [GRIDWIT, "check", link]
    rounds = [[seconds_of(command) for command in commands.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name}: {seconds * 1e3:.2f} ms, {seconds / medians[0]:.1f}x")
