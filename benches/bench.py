#!/usr/bin/env python3
"""Reproduces the figures in docs/performance.md."""

from __future__ import annotations

import argparse
import subprocess
from pathlib import Path

import editor
import kinds
import pencil
import search
import setting
import solving
import startup
import steps
import written
from timing import ROOT, generated


def puzzles(name: str, copies: int) -> Path:
    """A file of the named set, or of 500 of our own if the name is options for `generate`."""
    text = Path(name).read_text() if Path(name).exists() else generated(name, 500)
    path = ROOT / "target/bench-input"
    path.write_text((text + "\n" * ("\n\n" in text)) * copies)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["race", "iss", "rules", "decide", "threads", "why", "generate", "grades", "explain", "hints", "count", "estimates", "alone", "links", "editor", "startup", "pencil", "kinds"])
    parser.add_argument("set", nargs="?", default="kenken --size 9 --difficulty expert", help="a file, or options for `generate`")
    parser.add_argument("--peer", help="race: a command to run in place of Gecode; rules, explain, pencil: a command to run; iss, links: the path of its checkout")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--copies", type=int, default=1, help="how often to repeat the set")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--count", type=int, default=100, help="puzzles of each kind for why, generate, kinds and grades")
    parser.add_argument("--larger", action="store_true", help="kinds: on larger boards")
    parser.add_argument("--timeout", default="1")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    if args.what in ("why", "generate", "grades"):
        {"why": setting.why, "generate": setting.generate, "grades": setting.grades}[args.what](args.count)
        return
    if args.what == "kinds":
        return kinds.race(args.count, args.larger, args.rounds)
    if args.what == "editor":
        return editor.measure()
    if args.what == "startup":
        return startup.race()
    if args.what == "estimates":
        return search.estimates(args.timeout)
    path = puzzles(args.set, args.copies)
    if args.what == "count":
        search.count(path, args.rounds)
    elif args.what == "alone":
        search.alone(path)
    elif args.what == "links":
        search.links(path, Path(args.peer))
    elif args.what == "race":
        solving.race(path, args.peer.split() if args.peer else solving.gecode(), ["--engine", args.engine], args.rounds)
    elif args.what == "iss":
        solving.race_iss(path, Path(args.peer), args.rounds)
    elif args.what == "rules":
        written.beside_solver(path, args.peer.split(), args.rounds)
    elif args.what == "pencil":
        pencil.race(path, args.peer.split(), args.rounds)
    elif args.what == "explain":
        steps.beside_peer(path, args.peer.split(), args.rounds)
    elif args.what == "hints":
        steps.first_hints(path)
    elif args.what == "decide":
        solving.decide(path, args.timeout)
    else:
        solving.scale(path, args.rounds)


if __name__ == "__main__":
    main()
