"""Time the jobs that users wait for, with default settings, beside an earlier build.

    jobs.py BUILD EARLIER_HUNCH [SHAPE]...

Each figure is processor seconds. Nothing comes from the cache of results, except where a line says "again".
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

from wide import Shape, write_cases

# Writes a shape's files beside the stem, and gives the options of "hunch new".
Writer = Callable[[Path], list[object]]


def table(shape: Shape) -> Writer:
    def write(stem: Path) -> list[object]:
        write_cases(stem.with_suffix(".csv"), shape)
        rows = [f"x{i},{0.9 if i % 3 == 0 and i < 12 else 0.2}" for i in range(shape.numbers)]
        stem.with_suffix(".txt").write_text("\n".join(["feature,importance", *rows]))
        return ["--target", "y", "--importance", stem.with_suffix(".txt")]

    return write


def sequences(stem: Path) -> list[object]:
    """1,000 of 60 letters. Half have a motif, in which a letter is right seven times in ten."""
    luck = random.Random(1)
    rows = ["sequence,y"]
    for case in range(1000):
        letters = luck.choices("ACGT", k=60)
        for place, letter in enumerate("TATAAT" * (case % 2), 20):
            letters[place] = letter if luck.random() < 0.7 else letters[place]
        rows.append(f"{''.join(letters)},{'site' if case % 2 else 'other'}")
    stem.with_suffix(".csv").write_text("\n".join(rows))
    stem.with_suffix(".rules").write_text('site :- @21 "TATAAT".\n')
    return ["--target", "y", "--positive", "site", "--rules", stem.with_suffix(".rules")]


def network(stem: Path) -> list[object]:
    """500 cases of a tree of 20 nodes. The stated network is surer than the true one."""
    luck = random.Random(1)
    names = ["y", *(f"sign{i}" for i in range(1, 20))]
    rows = [",".join(names)]
    for _ in range(500):
        states = [luck.random() < 0.5]
        for node in range(1, 20):
            states.append(states[(node - 1) // 5] == (luck.random() < 0.7))
        rows.append(",".join("yes" if state else "no" for state in states))
    stem.with_suffix(".csv").write_text("\n".join(rows))
    lines = ["net {}", *(f'node {name} {{ states = ("no" "yes"); }}' for name in names)]
    lines.append("potential (y) { data = (0.5 0.5); }")
    lines += [f"potential ({names[i]} | {names[(i - 1) // 5]}) {{ data = (0.8 0.2 0.2 0.8); }}" for i in range(1, 20)]
    stem.with_suffix(".net").write_text("\n".join(lines))
    return ["--target", "y", "--positive", "yes", "--network", stem.with_suffix(".net")]


SHAPES = {
    "200x20": table(Shape(200, 19)),
    "1000x50": table(Shape(1000, 49)),
    "1000x500": table(Shape(1000, 499)),
    "classes": table(Shape(1000, 20, classes=20)),
    "sequences": sequences,
    "network": network,
}


def seconds(*command: object, cache: object = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"HUNCH_CACHE": str(cache)}
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def show(title: str, now: float, before: float) -> None:
    print(f"{title:24} {now:8.2f} s {before:8.2f} s {before / now:6.1f}×", flush=True)


def time_jobs(programs: list[Path], name: str, folder: Path) -> None:
    stem = folder / name
    options = SHAPES[name](stem)
    projects = [folder / "now.hunch", folder / "before.hunch"]
    for hunch, project in zip(programs, projects):
        seconds(hunch, "new", project, "--data", stem.with_suffix(".csv"), *options)
    report = ["--out", str(stem.with_suffix(".pdf"))]
    for job in ("compare", "curve", "audit", "report"):
        more = report if job == "report" else []
        now, before = (seconds(hunch, job, own, *more, cache=folder / job) for hunch, own in zip(programs, projects))
        show(f"{name} {job}", now, before)
    show(f"{name} report, again", seconds(programs[0], "report", projects[0], *report, cache=folder / "report"), before)


def time_scoring(programs: list[Path], folder: Path) -> None:
    """Blend learns from 1,000 cases of 50 columns, and scores 100,000 with 1% blanks."""
    options = table(Shape(1000, 49))(folder / "known")
    write_cases(folder / "new.csv", Shape(100_000, 49))
    times = []
    for hunch in programs:
        seconds(hunch, "new", folder / "p.hunch", "--force", "--data", folder / "known.csv", *options)
        seconds(hunch, "train", folder / "p.hunch", "--out", folder / "p.hunch-model")
        times.append(seconds(hunch, "predict", folder / "p.hunch-model", folder / "new.csv"))
    show("scoring", *times)


def main() -> None:
    programs = [Path(sys.argv[1]) / "hunch", Path(sys.argv[2])]
    print(f"{'Job':24} {'Now':>10} {'Earlier':>10} {'Ratio':>7}")
    for name in sys.argv[3:] or [*SHAPES, "scoring"]:
        with tempfile.TemporaryDirectory() as folder:
            if name == "scoring":
                time_scoring(programs, Path(folder))
            else:
                time_jobs(programs, name, Path(folder))


if __name__ == "__main__":
    main()
