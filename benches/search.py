"""Counting, estimating, and one hard puzzle at a time."""

from __future__ import annotations

import json
import re
import statistics
import subprocess
import time
from pathlib import Path

from timing import CHECK, GRIDWIT, ONE_THREAD, ROOT, cpu_seconds, run

KNOWN: dict[str, float] = {
    "sudoku 6": 28_200_960,
    "latin 7": 61_479_419_904_000,
    "sudoku 9": 6.670903752021073e21,
    "latin 11": 7.769668361717701e47,
}
ONE: Path = ROOT / "target/bench-puzzle"


def count(path: Path, rounds: int) -> None:
    seconds, printed = min(cpu_seconds([GRIDWIT, "count", *ONE_THREAD], path) for _ in range(rounds))
    print(f"{sum(map(int, printed.split()))} solutions in {seconds:.3f} s")


def estimates(timeout: str) -> None:
    for text, known in KNOWN.items():
        ONE.write_text(text)
        seconds, printed = cpu_seconds([GRIDWIT, "count", "--estimate", "--format", "json", "--timeout", timeout], ONE)
        low, estimate, high = (json.loads(printed)[key] / known - 1 for key in ("low", "estimate", "high"))
        print(f"{text}: error {estimate:+.2%}, interval {low:+.2%} to {high:+.2%}, {seconds:.2f} s")


def alone(path: Path) -> None:
    """By the clock, with a process for each puzzle."""
    seconds = {1: 0.0, 2: 0.0}
    balances: list[float] = []
    for puzzle in run([GRIDWIT, "convert", str(path)]).split("\n\n"):
        for threads in seconds:
            start = time.perf_counter()
            command = [*CHECK, "--stats", "--timeout", "20", "--threads", str(threads)]
            stats = subprocess.run(command, input=puzzle, text=True, capture_output=True, check=False).stderr
            seconds[threads] += time.perf_counter() - start
        balances += map(float, re.findall(r"guesses ([\d.]+) to 1", stats) or ["1"])
    print(f"one thread {seconds[1]:.1f} s, two {seconds[2]:.1f} s, {seconds[1] / seconds[2]:.2f}x")
    print(f"balance on 64 cores: median {statistics.median(balances):.1f}, most {max(balances):.1f}")


def links(path: Path, checkout: Path) -> None:
    """The file has an ISS link on each line. ISS is timed by its own clock, which leaves out node's start.

    It gives up after two million backtracks, which flatters it.
    """
    ratios: list[float] = []
    for number, link in enumerate(filter(None, path.read_text().splitlines()), 1):
        ONE.write_text(link)
        command = ["node", "tools/perf/benchmark_puzzles.js", "--max-backtracks", "2000000", "--input-file", str(ONE)]
        reply = subprocess.run(command, cwd=checkout, text=True, capture_output=True, check=False)
        if reply.returncode != 0:
            print(f"{number}: ISS's command line refuses it")
            continue
        theirs = float(reply.stdout.splitlines()[1].split()[-3])
        if theirs > 20:
            seconds, printed = cpu_seconds([*CHECK, *ONE_THREAD, "--timeout", str(1 + theirs / 400)], ONE)
            ratios.append(theirs / 1e3 / seconds)
            print(f"{number}: {printed.split()[0]}, {seconds * 1e3:.0f} ms, ISS {theirs:.0f} ms", flush=True)
    print(f"{len(ratios)} links: geometric mean {statistics.geometric_mean(ratios):.1f}x, worst {min(ratios):.2f}x")
