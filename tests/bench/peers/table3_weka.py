"""Time Weka and Hunch on the five learners of the IANN paper's Table 3 that Weka has.

    table3_weka.py build/hunch sample_projects/splice.csv

Both cross-validate the same 1,007 sequences in 10 folds on one core. Weka's start-up is left out.
"""

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

WEKA = ["java", "-XX:+UseSerialGC", "-cp", "/usr/share/java/weka.jar"]
PAIRS = {
    "backprop": "functions.MultilayerPerceptron -H 24 -N 100 -L 0.3 -M 0",
    "c45-plain": "trees.J48",
    "knn-plain:k=20": "lazy.IBk -K 20",
    "svm-plain:kernel=linear:cost=1": "functions.SMO",
    "naive-bayes-plain": "bayes.NaiveBayes",
}


def timed(command: list[str]) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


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
    seconds, output = timed([*WEKA, f"weka.classifiers.{name}", "-t", str(data), "-v", "-o", *options])
    line = [line for line in output.splitlines() if line.startswith("Correctly")][-1]
    return seconds, float(line.split()[-2]) / 100


def main() -> None:
    hunch = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        data, project = Path(folder) / "splice.arff", str(Path(folder) / "splice.hunch")
        write_arff(Path(sys.argv[2]), data)
        timed([hunch, "new", project, "--data", str(data), "--target", "junction"])
        protocol = ["--folds", "10", "--repeats", "1", "--threads", "1", "--set", "iann.hidden=24", "--json"]
        seconds, output = timed([hunch, "compare", project, "--learners", ",".join(PAIRS), *protocol])
        start_up, _ = run_weka("rules.ZeroR", data)
        weka = {learner: run_weka(classifier, data) for learner, classifier in PAIRS.items()}
    scores = json.loads(output)["learners"]
    accuracy = {name: {"hunch": scores[name]["accuracy"], "weka": weka[name][1]} for name in PAIRS}
    weka_seconds = sum(taken - start_up for taken, _ in weka.values())
    print(json.dumps({"seconds": weka_seconds, "hunchSeconds": seconds, "accuracy": accuracy}))


if __name__ == "__main__":
    main()
