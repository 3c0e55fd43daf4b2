"""Time pandas on the file that reading_bench leaves where HUNCH_BENCH_CSV says."""

import json
import sys
import time

import pandas as pd  # type: ignore[import-untyped]


def main() -> None:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        table = pd.read_csv(sys.argv[1], engine="c")
        seconds.append(time.process_time() - start)
    print(json.dumps({"seconds": min(seconds), "firstColumnSum": float(table.iloc[:, 0].sum())}))


if __name__ == "__main__":
    main()
