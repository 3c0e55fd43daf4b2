"""The five learners of the IANN paper's Table 3 that Weka has.

Both cross-validate the same 1,007 sequences in 10 folds. Weka's start-up is left out.
"""

import csv
import random
from pathlib import Path
from typing import Iterator

from harness import Bench, Result, output_of, timed

WEKA = ["java", "-XX:+UseSerialGC", "-cp", "/usr/share/java/weka.jar"]
PAIRS = {
    "backprop": "functions.MultilayerPerceptron -H 24 -N 100 -L 0.3 -M 0",
    "c45-plain": "trees.J48",
    "knn-plain:k=20": "lazy.IBk -K 20",
    "svm-plain:kernel=linear:cost=1": "functions.SMO",
    "naive-bayes-plain": "bayes.NaiveBayes",
}


def write_arff(source: Path, target: Path) -> None:
    rows = random.Random(1).sample(list(csv.reader(source.read_text().splitlines()))[1:], 1007)
    lines = ["@relation splice"]
    lines += [f"@attribute position{position} {{A,C,G,T}}" for position in range(len(rows[0][1]))]
    lines += ["@attribute junction {" + ",".join(sorted({row[0] for row in rows})) + "}", "@data"]
    lines += [",".join([*sequence, junction]) for junction, sequence in rows]
    target.write_text("\n".join(lines) + "\n")


def run_weka(classifier: str, data: Path) -> tuple[float, float]:
    name, *options = classifier.split()
    # -v and -o spare it the scoring of the training cases and the printing of the model.
    seconds, output = timed(lambda: output_of(*WEKA, f"weka.classifiers.{name}", "-t", data, "-v", "-o", *options), 1)
    line = [line for line in output.splitlines() if line.startswith("Correctly")][-1]
    return seconds, float(line.split()[-2]) / 100


def results(bench: Bench) -> Iterator[Result]:
    data = bench.scratch / "splice.arff"
    write_arff(bench.samples / "splice.csv", data)
    protocol = ["--folds", 10, "--repeats", 1, "--set", "iann.hidden=24"]
    seconds, answer = bench.time("compare", bench.project(data, "junction"), "--learners", ",".join(PAIRS), *protocol)
    start_up, _ = run_weka("rules.ZeroR", data)
    weka = {learner: run_weka(classifier, data) for learner, classifier in PAIRS.items()}
    gaps = [answer["learners"][name]["accuracy"] - accuracy for name, (_, accuracy) in weka.items()]
    peer_seconds = sum(taken - start_up for taken, _ in weka.values())
    answers = f"accuracies {min(gaps):+.3f} to {max(gaps):+.3f} from Weka's"
    yield Result("Table 3, five learners", "Weka", seconds, peer_seconds, answers, min(gaps) > -0.025)
