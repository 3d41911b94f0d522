"""Finding a solution and proving it unique, beside a peer."""

from __future__ import annotations

import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from timing import CHECK, GRIDWIT, ONE_THREAD, ROOT, cpu_seconds, run, take_turns

STATUSES: dict[str, str] = {"0": "none", "1": "unique", "2": "multiple"}
ISS_RULES: dict[str, str] = {"+": "Cage", "": "Cage", "sum": "Sum", "renban": "Renban", "thermo": "Thermo",
                             "distinct": "AllDifferent", "anti-king": "AntiKing", "diagonals": "Diagonal~1.Diagonal~-1"}


def gecode() -> list[str]:
    """Builds our driver for Debian's libgecode-dev."""
    binary = ROOT / "target/gecode-driver"
    libraries = ["-lgecodesearch", "-lgecodeint", "-lgecodekernel", "-lgecodesupport", "-lpthread"]
    if not binary.exists():
        flags = ["-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-w"]
        subprocess.run(["g++", *flags, ROOT / "benches/peers/gecode.cc", "-o", binary, *libraries], check=True)
    return [str(binary)]


def race(path: Path, peer: list[str], flags: list[str], rounds: int) -> None:
    """The peer reads the same file, and starts a line for each puzzle with 0, 1 or 2 solutions."""
    (ours, our_text), (theirs, their_text) = take_turns([CHECK + ONE_THREAD + flags, peer], path, rounds)
    statuses = [line.split()[0] for line in our_text.splitlines()]
    if statuses != [STATUSES.get(line[:1]) for line in their_text.splitlines()]:
        sys.exit("the verdicts differ")
    each = 1e6 / len(statuses)
    print(f"{len(statuses)} puzzles: {ours * each:.2f} µs, peer {theirs * each:.2f} µs, {theirs / ours:.1f}x")


def iss_input(puzzle: str) -> str:
    parts: list[str] = []
    for row, line in enumerate(re.findall(r"^  (.*)", puzzle, re.M), 1):
        parts += [f"~R{row}C{column}_{value}" for column, value in enumerate(line.split(), 1) if value != "."]
    for line in re.findall(r"^(?!sudoku|title|author|source|grid| |#).+", puzzle, re.M):
        head = re.sub(r"r\d+c\d+", "", line)
        cells = re.findall(r"R\d+C\d+", line.upper())
        parts.append("~".join([ISS_RULES[re.sub(r"[\d ]", "", head)], *re.findall(r"\d+", head), *cells]))
    return "." + ".".join(parts)


def race_iss(path: Path, checkout: Path, rounds: int) -> None:
    """ISS's own clock, at its best of `rounds` in one process, so that node's start and warm-up are left out."""
    ours, text = min(cpu_seconds(CHECK + ONE_THREAD, path) for _ in range(3))
    theirs = 0.0
    for puzzle in run([GRIDWIT, "convert", str(path)]).strip().split("\n\n"):
        command = ["node", "tools/perf/benchmark_puzzles.js", "--max-backtracks", "none", "--repeat", str(rounds)]
        table = subprocess.check_output([*command, "--input", iss_input(puzzle)], cwd=checkout, text=True)
        theirs += float(table.splitlines()[1].split()[-3])
    count = len(text.splitlines())
    print(f"{count} puzzles: {ours * 1e3 / count:.1f} ms, ISS {theirs / count:.1f} ms, {theirs / 1e3 / ours:.1f}x")


def decide(path: Path, timeout: str) -> None:
    seconds, text = cpu_seconds(CHECK + ["--timeout", timeout], path)
    print(dict(Counter(line.split()[0] for line in text.splitlines())), f"in {seconds:.1f} s")


def scale(path: Path, rounds: int) -> None:
    def elapsed(threads: int) -> float:
        start = time.perf_counter()
        subprocess.run([*CHECK, "--threads", str(threads), str(path)], stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    one, two = map(min, zip(*[(elapsed(1), elapsed(2)) for _ in range(rounds)]))
    print(f"one thread {one:.3f} s, two {two:.3f} s, {one / two:.2f}x")
