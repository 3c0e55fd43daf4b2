"""Hunch on two cores beside Hunch on one."""

from typing import Any, Iterator

from harness import Bench, Result


def untimed(answer: Any) -> Any:
    if not isinstance(answer, dict):
        return answer
    return {key: untimed(value) for key, value in answer.items() if key != "seconds"}


def results(bench: Bench) -> Iterator[Result]:
    splice, ovarian = bench.samples / "splice.hunch", bench.samples / "ovarian.hunch"
    jobs: dict[str, list[object]] = {
        "cross-validation": ["compare", splice, "--learners", "blend,iann", "--cases", 500, "--repeats", 2],
        "learning curves": ["curve", splice, "--learners", "blend,iann", "--sizes", "20,80,320"],
        "prior": ["prior", ovarian],
    }
    for title, command in jobs.items():
        one, first = bench.time(*command, rounds=2)
        two, second = bench.time(*command, threads=2, rounds=2)
        yield Result(f"{title} on two cores", "one core", two, one, "identical", untimed(first) == untimed(second))
