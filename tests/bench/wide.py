"""Time every learner, command and page on inputs of awkward shapes.

    wide.py BUILD [SHAPE]...

The projects stay in BUILD/wide. Each figure is seconds on all cores, and peak memory where it is above 200 MB.
"""

import itertools
import os
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

LEARNERS = "blend iann kbann c45 knn svm logistic naive-bayes boosted-trees network pooled-mlp prior-sample-mlp"
LEARNERS += " prior-cost-mlp bayes-mlp points forest gaussian-process"
# The seconds after which a command is given up.
PATIENCE = os.environ.get("HUNCH_BENCH_SECONDS", "600")


@dataclass
class Shape:
    cases: int
    numbers: int
    classes: int = 2
    wards: int = 3
    # The outcome's parents in the network, each of four states.
    parents: int = 2


SHAPES = {
    "small": Shape(50, 10),
    "usual": Shape(500, 30),
    "tenfold": Shape(5000, 30),
    "long": Shape(100_000, 99),
    "wide": Shape(200, 5000),
    "classes": Shape(1000, 20, classes=20),
    "values": Shape(3000, 20, wards=1000),
    "table": Shape(500, 10, parents=6),
}


def write_cases(file: Path, shape: Shape) -> None:
    """Every third number is higher in the later classes, and one in a hundred is blank."""
    luck = random.Random(1)
    with file.open("w") as out:
        print(*(f"x{i}" for i in range(shape.numbers)), "ward", "y", sep=",", file=out)
        for _ in range(shape.cases):
            outcome = luck.randrange(shape.classes)
            means = (outcome / (shape.classes - 1) / (1 + i / 9) if i % 3 == 0 else 0 for i in range(shape.numbers))
            cells = (f"{luck.gauss(mean, 1):.3f}" if luck.random() > 0.01 else "" for mean in means)
            print(*cells, f"ward {luck.randrange(shape.wards)}", f"c{outcome}", sep=",", file=out)


def network_text(shape: Shape) -> str:
    parents = [f"x{i}" for i in range(shape.parents)]
    text = "net {}\nnode y { states = (" + " ".join(f'"c{k}"' for k in range(shape.classes)) + "); }\n"
    for name in parents:
        text += f'node {name} {{ states = ("a" "b" "c" "d"); subtype = interval; state_values = (-4 -1 0 1 4); }}\n'
        text += f"potential ({name}) {{ data = (0.15 0.35 0.35 0.15); }}\n"
    weights = [
        2 ** ((states[0] - 1.5) * k / (shape.classes - 1))
        for states in itertools.product(range(4), repeat=shape.parents)
        for k in range(shape.classes)
    ]
    return text + f"potential (y | {' '.join(parents)}) {{ data = ({' '.join(map(str, weights))}); }}\n"


def show_cost(title: str, *command: object) -> None:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(["timeout", PATIENCE, *map(str, command)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    memory = f" {usage.ru_maxrss >> 10} MB" if usage.ru_maxrss > 200 << 10 else ""
    ending = " FAILED or out of time" if status else ""
    print(f"  {title:18} {time.perf_counter() - start:7.2f} s{memory}{ending}", flush=True)


def time_shape(build: Path, name: str) -> None:
    shape, hunch = SHAPES[name], build / "hunch"
    print(name, shape, flush=True)
    stem = build / "wide" / name
    data, rules, network, project, model = (stem.with_suffix(s) for s in (".csv", ".rules", ".net", ".hunch", ".model"))
    stem.parent.mkdir(exist_ok=True)
    write_cases(data, shape)
    rules.write_text(f"c{shape.classes - 1} :- x0 > 0.5, x3 > 0.3.\n")
    network.write_text(network_text(shape))
    knowledge = ["--rules", rules, "--network", network]
    show_cost("new", hunch, "new", project, "--force", "--data", data, "--target", "y", *knowledge)
    for learner in reversed(LEARNERS.split()):
        show_cost(learner, hunch, "train", project, "--learner", learner, "--out", model)
    show_cost("predict", hunch, "predict", model, data)
    show_cost("compare", hunch, "compare", project, "--learners", "iann,logistic,blend", "--repeats", 1)
    for command in ("curve", "prior", "audit"):
        show_cost(command, hunch, command, project, "--figure", stem.with_suffix(".svg"))
    show_cost("report", hunch, "report", project, "--out", stem.with_suffix(".pdf"))
    subprocess.run([build / "bench" / "window_waits_bench", project], check=True)


if __name__ == "__main__":
    os.environ["HUNCH_CACHE"] = ""
    for wanted in sys.argv[2:] or SHAPES:
        time_shape(Path(sys.argv[1]), wanted)
