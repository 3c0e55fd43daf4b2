"""A cross-validated Cox model beside R's survival.

Both sides fit 1,000 generated patients of 20 inputs without a penalty, in 10 folds repeated 10 times, and take the
concordance of each held-out fold.
"""

import math
import random
from pathlib import Path
from typing import Iterator

from harness import Bench, Result, output_of

SCRIPT = """
library(survival)
patients <- read.csv(commandArgs(TRUE)[1])
set.seed(1)
found <- c()
seconds <- system.time(for (again in 1:10) {
    folds <- sample(rep(1:10, length.out = nrow(patients)))
    for (fold in 1:10) {
        fit <- coxph(Surv(time, died) ~ ., patients[folds != fold, ])
        test <- patients[folds == fold, ]
        found <- c(found, concordancefit(Surv(test$time, test$died), predict(fit, test), reverse = TRUE)$concordance)
    }
})[["elapsed"]]
cat(seconds, mean(found))
"""


def write_patients(file: Path) -> Path:
    luck = random.Random(1)
    rows = [",".join([*(f"x{i}" for i in range(20)), "time", "died"])]
    for _ in range(1000):
        inputs = [luck.gauss(0, 1) for _ in range(20)]
        death = luck.expovariate(0.1 * math.exp(sum(x / (2 + i) for i, x in enumerate(inputs))))
        end = luck.uniform(0, 30)
        rows.append(",".join([*(f"{x:.3f}" for x in inputs), f"{min(death, end):.4f}", str(int(death < end))]))
    file.write_text("\n".join(rows))
    return file


def results(bench: Bench) -> Iterator[Result]:
    data = write_patients(bench.scratch / "patients.csv")
    script = bench.scratch / "cox.R"
    script.write_text(SCRIPT)
    peer_seconds, theirs = map(float, output_of("Rscript", script, data).split())
    project = bench.project(data, "died", "--time", "time")
    seconds, answer = bench.time("compare", project, "--learners", "cox-plain:penalty=0", "--repeats", 10)
    ours = answer["learners"]["cox-plain:penalty=0"]["concordance"]
    answers = f"concordance {ours:.3f} and {theirs:.3f}"
    yield Result("Cox, 10 folds 10 times", "R survival", seconds, peer_seconds, answers, abs(ours - theirs) < 0.01)
