"""Run Hunch and its peers on the same work, check that their answers agree, and print the ratios.

    run.py BUILD NETWORKS [JOB]...
"""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from harness import Bench

JOBS = {
    "training": "training_fann",
    "prior": "prior_sklearn",
    "sampler": "sampler_numpyro",
    "networks": "networks_pyagrum",
    "table3": "table3_weka",
    "cox": "cox_r",
    "reading": "reading_pandas",
    "cores": "two_cores",
}


def main() -> None:
    build, networks, *names = sys.argv[1:]
    for name in [name for name in os.environ if name.startswith("OPENBLAS_")]:
        del os.environ[name]
    os.environ["HUNCH_CACHE"] = ""
    cores = sorted(os.sched_getaffinity(0))
    samples = Path(__file__).parents[3] / "sample_projects"
    all_agree = True
    print(f"{'Work':44} {'Hunch':>10}  {'Peer':13} {'':>10} {'Ratio':>8}  Answers")
    for name in names or JOBS:
        # Before the import, so that a peer's libraries start one thread only.
        os.sched_setaffinity(0, cores[:2] if name == "cores" else cores[:1])
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(Path(build), samples, Path(networks), Path(scratch))
            for result in importlib.import_module(JOBS[name]).results(bench):
                ratio = result.peer_seconds / result.seconds
                times = f"{result.seconds:9.3g}s  {result.peer:13} {result.peer_seconds:9.3g}s {ratio:7.1f}×"
                print(f"{result.work:44} {times}  {'' if result.agree else 'DIFFER: '}{result.answers}", flush=True)
                all_agree &= result.agree
    sys.exit(0 if all_agree else 1)


if __name__ == "__main__":
    main()
