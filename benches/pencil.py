"""Pencil puzzles, one process to each, beside a program made for them."""

from __future__ import annotations

import collections
import statistics
from pathlib import Path

from timing import CHECK, ONE_THREAD, take_turns

LIMIT_SECONDS: int = 5
#: Starting a process is most of a shorter run.
LEAST_SECONDS: float = 0.01


def race(path: Path, peer: list[str], rounds: int) -> None:
    """Each line has a kind, our argument (a file or a link), and the peer's argument if that is another."""
    ratios: dict[str, list[float]] = collections.defaultdict(list)
    limit = ["timeout", str(LIMIT_SECONDS)]
    for kind, *arguments in map(str.split, filter(None, path.read_text().splitlines())):
        commands = [[*limit, *CHECK, *ONE_THREAD, "--no-why", arguments[0]], [*limit, *peer, arguments[-1]]]
        (ours, verdict), (theirs, _) = take_turns(commands, None, rounds)
        # To refuse a link is quick, and is no win.
        if not verdict.startswith("error") and max(ours, theirs) > LEAST_SECONDS:
            ratios[kind].append(theirs / ours)
    means = {kind: statistics.geometric_mean(each) for kind, each in ratios.items()}
    for kind, mean in means.items():
        print(f"{kind}: {mean:.2f}x on {len(ratios[kind])}, worst {min(ratios[kind]):.2f}x")
    print(f"geometric mean of the kinds: {statistics.geometric_mean(means.values()):.2f}x")
