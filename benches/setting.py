"""Explaining, grading and generating, beside Tatham's Keen (Debian's sgt-puzzles) and qqwing."""

from __future__ import annotations

import itertools
import random
import re
from collections import Counter

from timing import GRIDWIT, ONE_THREAD, ROOT, cpu_seconds, generated, run, take_turns

GRADES: list[str] = ["easy", "medium", "hard", "expert", "diabolical"]
KEEN: str = "/usr/games/sgt-keen"


def keen(size: int, level: str, count: int) -> list[str]:
    return [KEEN, "--generate", str(count), f"{size}d{level}"]


def qqwing(level: str, count: int) -> list[str]:
    return ["qqwing", "--generate", str(count), "--difficulty", level, "--symmetry", "rotate180", "--one-line"]


def mistype(puzzle: str, chance: random.Random) -> str:
    """Moves one target or given by 1, or turns one sign round."""
    spot = chance.choice(list(re.finditer(r"^\d+|(?<= )[2-8](?= |$)|(?<=greater )\S+ \S+", puzzle, re.M)))
    text = str(int(spot[0]) + 1) if spot[0].isdigit() else " ".join(reversed(spot[0].split()))
    return puzzle[: spot.start()] + text + puzzle[spot.end() :]


def why(count: int) -> None:
    chance, path = random.Random(1), ROOT / "target/bench-puzzle"
    for kind in ["sudoku", "jigsaw", "kenken", "killer", "futoshiki"]:
        slowest = {"mistyped": 0.0, "two mistakes": 0.0, "lines dropped": 0.0, "--redundant": 0.0}
        for puzzle in generated(f"{kind} --size 9 --difficulty hard", count).split("\n\n"):
            loose = re.sub(r"(?<= )[1-3](?= |$)|^(\d|greater).*r[12]c.*", lambda it: "." * (len(it[0]) == 1), puzzle, flags=re.M)
            texts = [mistype(puzzle, chance), mistype(mistype(puzzle, chance), chance), loose, puzzle]
            for case, text in zip(slowest, texts):
                path.write_text(text)
                slowest[case] = max(slowest[case], cpu_seconds([GRIDWIT, "check", "--redundant", *ONE_THREAD], path)[0])
        print(kind, ", ".join(f"{case} {seconds * 1e3:.0f} ms" for case, seconds in slowest.items()))


def generate(count: int) -> None:
    rivals = [(f"kenken --size {size} --difficulty {ours}", keen(size, theirs, count))
              for size in (6, 9) for ours, theirs in [("easy", "n"), ("medium", "h"), ("hard", "x"), ("expert", "u")]]
    rivals += [(f"sudoku --difficulty {ours}", qqwing(theirs, count))
               for ours, theirs in [("easy", "easy"), ("medium", "intermediate"), ("hard", "expert"), ("expert", "expert")]]
    for options, peer in rivals:
        command = [GRIDWIT, "generate", *options.split(), "--count", str(count), *ONE_THREAD]
        (ours, _), (theirs, _) = take_turns([command, peer], None, 1)
        print(f"{options}: {count / ours:.0f}/s, {' '.join(peer)}: {count / theirs:.0f}/s, {theirs / ours:.1f}x")


def grades(count: int) -> None:
    peers = {"Keen 6x6": {level: keen(6, level, count) for level in "enhxu"},
             "qqwing": {level: qqwing(level, count) for level in ["simple", "easy", "intermediate", "expert"]}}
    for name, levels in peers.items():
        ranks: list[tuple[int, int]] = []
        for rank, (level, command) in enumerate(levels.items()):
            ours = run([GRIDWIT, "grade", "--format", "line"], run(command)).split()
            ranks += [(rank, GRADES.index(grade)) for grade in ours]
            print(name, level, dict(sorted(Counter(ours).items(), key=lambda item: GRADES.index(item[0]))))
        signs = [(a - c) * (b - d) for (a, b), (c, d) in itertools.combinations(ranks, 2) if a != c]
        agree, reverse = (sum(sign * way > 0 for sign in signs) / len(signs) for way in (1, -1))
        print(f"{name}: of pairs from different levels, {agree:.0%} in the same order, {reverse:.0%} reversed")
