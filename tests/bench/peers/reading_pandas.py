"""Reading a CSV file of 100 MB beside pandas. Hunch's time is all of `hunch describe`."""

from typing import Iterator

import numpy as np
import pandas as pd
from harness import Bench, Result, timed

ROWS = 103_000


def results(bench: Bench) -> Iterator[Result]:
    random = np.random.default_rng(1)
    file = bench.scratch / "table.csv"
    for title, words_every in (("numbers", 100), ("half words", 2)):
        words = np.array(["negative", "borderline", "positive"])
        columns = {
            f"x{i}": random.uniform(0, 100, ROWS).round(6) if (i + 1) % words_every else random.choice(words, ROWS)
            for i in range(100)
        }
        table = pd.DataFrame(columns)
        table.mask(random.random(table.shape) < 0.01).to_csv(file, index=False)
        seconds, answer = bench.time("describe", file)
        peer_seconds, theirs = timed(lambda: pd.read_csv(file, engine="c"))
        gap = abs(answer["columns"][0]["mean"] - theirs["x0"].mean())
        same_blanks = [column["missing"] for column in answer["columns"]] == theirs.isna().sum().tolist()
        answers = f"mean within {gap:.0e}"
        yield Result(f"reading 100 MB, {title}", "pandas", seconds, peer_seconds, answers, gap < 1e-6 and same_blanks)
