"""How long hints and explanations take, and how long they are."""

from __future__ import annotations

import json
import statistics
from pathlib import Path

from timing import GRIDWIT, ONE_THREAD, ROOT, cpu_seconds, run, take_turns


def beside_peer(path: Path, peer: list[str], rounds: int) -> None:
    """`peer` is a command with `{}` for the file of puzzles."""
    commands = [[GRIDWIT, "explain", "--format", "plain", *ONE_THREAD], [word.format(path) for word in peer]]
    (ours, _), (theirs, _) = take_turns(commands, path, rounds)
    print(f"gridwit {ours:.2f} s, peer {theirs:.2f} s, {theirs / ours:.1f}x")


def first_hints(path: Path) -> None:
    """Each puzzle has a process of its own, as a person's would."""
    one = ROOT / "target/bench-puzzle"
    times, lengths = [], []
    for puzzle in run([GRIDWIT, "convert", str(path)]).split("\n\n"):
        one.write_text(puzzle)
        seconds, printed = cpu_seconds([GRIDWIT, "hint", "--format", "json", *ONE_THREAD], one)
        times.append(seconds * 1e3)
        lengths.append(len(json.loads(printed).get("steps", [])))
    print(f"steps: median {statistics.median(lengths)}, most {max(lengths)}")
    print(f"time: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
