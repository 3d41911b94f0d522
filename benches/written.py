"""Rules written in the file: beside the built-in ones, and beside a peer."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

from timing import CHECK, GRIDWIT, ONE_THREAD, ROOT, cpu_seconds, run, take_turns

CAGE: str = "rule cage(total: number, cs: cells): distinct(cs) and sum(cs) = total"


def definitions() -> str:
    """Each keyword as src/rules defines it, but for those that would hide a function."""
    sources = "".join(path.read_text() for path in sorted((ROOT / "src/rules").glob("*.rs")))
    rules = re.findall(r'definition: "(rule .*?)",\n', sources, re.DOTALL)
    return "\n".join([CAGE, *(rule for rule in rules if not re.match(r"rule (sum|distinct)\(", rule))]) + "\n"


def beside_built_in(path: Path, rounds: int) -> None:
    """Takes 9x9 Sudoku."""
    folder = ROOT / "target"
    (folder / "keywords.rules").write_text(definitions())
    text = re.sub(r"(?m)^(\d+)\+", r"cage \1", run([GRIDWIT, "convert", str(path)])).replace(
        "\nwhisper r", "\nwhisper 5 r"
    )
    (folder / "bench-written").write_text(text.replace("sudoku 9\n", 'sudoku 9\nuse "keywords.rules"\n'))
    commands = [[*CHECK, *ONE_THREAD, str(file)] for file in (path, folder / "bench-written")]
    (built_in, expected), (written, found) = take_turns(commands, None, rounds)
    if [line.split()[0] for line in found.splitlines()] != [line.split()[0] for line in expected.splitlines()]:
        sys.exit("the verdicts differ")
    print(f"built in {built_in:.3f} s, written {written:.3f} s, {built_in / written:.2f}x")


def beside_solver(path: Path, peer: list[str], rounds: int) -> None:
    """The peer takes the file's name, and prints a JSON object for each puzzle with the `seconds` inside its solver."""
    ours, text = min(cpu_seconds([*CHECK, *ONE_THREAD, "--no-why"], path) for _ in range(rounds))
    theirs = sum(json.loads(line)["seconds"] for line in run([*peer, str(path)]).splitlines())
    print(f"{len(text.splitlines())} puzzles: {ours * 1e3:.1f} ms, peer {theirs * 1e3:.1f} ms, {theirs / ours:.1f}x")
