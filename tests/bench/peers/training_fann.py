"""IANN beside FANN. FANN is a C library, so training_bench.cpp times both."""

from typing import Iterator

from harness import Bench, Result


def results(bench: Bench) -> Iterator[Result]:
    for line in bench.program("training_bench", "iannBesideFann"):
        ours, theirs = line["accuracy"], line["FANN accuracy"]
        seconds = line["FANN seconds"] / line["times FANN"]
        work = "IANN, 100 epochs, " + line["name"].split("/")[1]
        answers = f"training accuracy {ours:.3f} and {theirs:.3f}"
        yield Result(work, "FANN", seconds, line["FANN seconds"], answers, ours > theirs - 0.03)
