"""What every side-by-side benchmark needs: the program, a clock and a line of results."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, TypeVar

Answer = TypeVar("Answer")


@dataclass
class Result:
    work: str
    peer: str
    seconds: float
    peer_seconds: float
    # Both sides' answers, in words.
    answers: str
    agree: bool


def timed(work: Callable[[], Answer], rounds: int = 3) -> tuple[float, Answer]:
    """The quickest of several rounds, since noise only ever adds time."""
    least = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        answer = work()
        least = min(least, time.perf_counter() - start)
    return least, answer


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


@dataclass
class Bench:
    build: Path
    samples: Path
    # Other tools' network files; the jobs that need them are skipped without.
    networks: Path
    scratch: Path

    def hunch(self, *arguments: object) -> str:
        return output_of(self.build / "hunch", *arguments)

    def time(self, *arguments: object, threads: int = 1, rounds: int = 3) -> tuple[float, Any]:
        """The whole command, with its start-up, and the JSON that it prints."""
        seconds, output = timed(lambda: self.hunch(*arguments, "--threads", threads, "--json"), rounds)
        return seconds, json.loads(output)

    def project(self, data: Path, outcome: str, *options: object) -> Path:
        project = self.scratch / f"{data.stem}.hunch"
        self.hunch("new", project, "--force", "--data", data, "--target", outcome, *options)
        return project

    def program(self, name: str, pattern: str) -> Any:
        """The lines of one of the Google Benchmark programs."""
        output = output_of(self.build / "bench" / name, f"--benchmark_filter={pattern}", "--benchmark_format=json")
        return json.loads(output)["benchmarks"]
