"""The problem of the prior and the sampler: an outcome that causes 24 numbers to fall in one of three intervals."""

from pathlib import Path
from typing import Any

import numpy as np
from harness import Bench

Array = Any
FEATURES = 24
HIDDEN = 8
CONFIDENCE = 30


def stated_tables() -> Array:
    """Features × classes × intervals."""
    favoured = (np.arange(FEATURES)[:, None] + np.arange(2)) % 3
    return 0.28 + 0.16 * np.eye(3)[favoured]


def draw_cases(tables: Array, count: int, random: Any) -> tuple[Array, Array, Array]:
    """Values from 0 to 3, outcomes, and the outcome's true probability."""
    outcomes = random.integers(2, size=count)
    below = tables.cumsum(axis=2)[:, outcomes, :2].transpose(1, 0, 2)
    states = (random.random((count, FEATURES, 1)) > below).sum(axis=2)
    log_odds = np.log(tables[:, 1] / tables[:, 0])[np.arange(FEATURES), states].sum(axis=1)
    return states + random.random(states.shape), outcomes, 1 / (1 + np.exp(-log_odds))


def write_cases(file: Path, values: Array, outcomes: Array) -> Path:
    lines = [",".join([*(f"F{feature}" for feature in range(FEATURES)), "Y"])]
    lines += [",".join([*map("{:.4f}".format, row), f"c{outcome}"]) for row, outcome in zip(values, outcomes)]
    file.write_text("\n".join(lines) + "\n")
    return file


def marker_project(bench: Bench, values: Array, outcomes: Array) -> Path:
    text = 'net {}\nnode Y { states = ("c0" "c1"); }\npotential (Y) { data = (0.5 0.5); experience = (200); }\n'
    for feature, table in enumerate(stated_tables()):
        text += f'node F{feature} {{ states = ("a" "b" "c"); subtype = interval; state_values = (0 1 2 3); }}\n'
        rows = "".join("(" + " ".join(map(str, row)) + ")" for row in table)
        text += f"potential (F{feature} | Y) {{ data = ({rows}); experience = ({CONFIDENCE} {CONFIDENCE}); }}\n"
    network = bench.scratch / "markers.net"
    network.write_text(text)
    cases = write_cases(bench.scratch / "markers.csv", values, outcomes)
    return bench.project(cases, "Y", "--positive", "c1", "--network", network)
