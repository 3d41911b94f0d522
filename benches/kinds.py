"""Generating every kind that Simon Tatham's games also make (Debian's sgt-puzzles), at like sizes and levels."""

from __future__ import annotations

import statistics
from typing import NamedTuple

from timing import GRIDWIT, ONE_THREAD, take_turns


class Pairing(NamedTuple):
    kind: str
    size: str
    grade: str
    game: str
    parameters: str


# Each grade is the one that gridwit gives to most puzzles of those parameters.
PAIRINGS: list[Pairing] = [
    Pairing("kenken", "6", "medium", "keen", "6dh"),
    Pairing("sudoku", "9", "medium", "solo", "3x3di"),
    Pairing("killer", "9", "medium", "solo", "3x3ka"),
    Pairing("jigsaw", "9", "medium", "solo", "9jdi"),
    Pairing("futoshiki", "6", "medium", "unequal", "6dk"),
    Pairing("akari", "7", "easy", "lightup", "7x7b20s4d1"),
    Pairing("binairo", "8", "easy", "unruly", "8x8dn"),
    Pairing("fillomino", "7", "medium", "filling", "7x7"),
    Pairing("galaxies", "7", "easy", "galaxies", "7x7dn"),
    Pairing("hashi", "7", "easy", "bridges", "7x7i30e10m2d1"),
    Pairing("hitori", "7", "easy", "singles", "7x7dk"),
    Pairing("kurodoko", "7", "easy", "range", "7x7"),
    Pairing("masyu", "7", "easy", "pearl", "7x7dt"),
    Pairing("nonogram", "10", "easy", "pattern", "10x10"),
    Pairing("shikaku", "8", "easy", "rect", "8x8"),
    Pairing("slant", "8", "medium", "slant", "8x8dh"),
    Pairing("slitherlink", "7", "easy", "loopy", "7x7t0dn"),
    Pairing("tents", "8", "easy", "tents", "8x8dt"),
]
LARGER_PAIRINGS: list[Pairing] = [
    Pairing("kenken", "9", "medium", "keen", "9dh"),
    Pairing("futoshiki", "7", "medium", "unequal", "7dk"),
    Pairing("akari", "14", "easy", "lightup", "14x14b20s2d1"),
    Pairing("binairo", "14", "easy", "unruly", "14x14dn"),
    Pairing("fillomino", "9x13", "medium", "filling", "13x9"),
    Pairing("galaxies", "15", "easy", "galaxies", "15x15dn"),
    Pairing("hashi", "15", "easy", "bridges", "15x15i30e10m2d1"),
    Pairing("hitori", "12", "easy", "singles", "12x12dk"),
    Pairing("kurodoko", "9x13", "easy", "range", "13x9"),
    Pairing("masyu", "10", "easy", "pearl", "10x10dt"),
    Pairing("nonogram", "20", "easy", "pattern", "20x20"),
    Pairing("shikaku", "15", "easy", "rect", "15x15"),
    Pairing("slant", "10x12", "medium", "slant", "12x10dh"),
    Pairing("slitherlink", "10", "easy", "loopy", "10x10t0dn"),
    Pairing("tents", "15", "easy", "tents", "15x15dt"),
]


def race(count: int, is_larger: bool, rounds: int) -> None:
    ratios: list[float] = []
    for kind, size, grade, game, parameters in LARGER_PAIRINGS if is_larger else PAIRINGS:
        options = ["--size", size, "--difficulty", grade, "--count", str(count), "--seed", "1", *ONE_THREAD]
        peer = [f"/usr/games/sgt-{game}", "--generate", str(count), parameters]
        (ours, made), (theirs, _) = take_turns([[GRIDWIT, "generate", kind, *options], peer], None, rounds)
        if len(made.split("\n\n")) != count:
            raise SystemExit(f"{kind}: too few puzzles")
        ratios.append(theirs / ours)
        times = f"{ours / count * 1e3:.2f} ms, {game} {theirs / count * 1e3:.2f} ms"
        print(f"{kind} {size} {grade}: {times}, {ratios[-1]:.3g}x")
    print(f"geometric mean {statistics.geometric_mean(ratios):.3g}x")
