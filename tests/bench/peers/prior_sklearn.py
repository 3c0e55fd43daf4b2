"""The transformation beside scikit-learn's L-BFGS perceptron.

Hunch's time is the whole command, with sampling, alignment and mixture. The peer's is its training alone, on 30
blocks, scaled to 1,000. Both use tanh units, cross-entropy against class probabilities, and the same decay.
"""

import warnings
from typing import Any, Iterator

import numpy as np
from harness import Bench, Result, timed
from markers import CONFIDENCE, HIDDEN, Array, draw_cases, marker_project, stated_tables
from sklearn.neural_network import MLPClassifier

NETWORKS = 1000
PEER_NETWORKS = 30


def fit(values: Array, probabilities: Array) -> Any:
    model = MLPClassifier((HIDDEN,), "tanh", solver="lbfgs", alpha=0.001, max_iter=200, random_state=1)
    # Its loss takes probabilities as targets; only its check of the labels does not.
    check = model._validate_input
    model._validate_input = lambda *given, **named: (check(*given, **named)[0], probabilities[:, None])
    return model.fit(values, probabilities > 0.5)


def results(bench: Bench) -> Iterator[Result]:
    warnings.simplefilter("ignore")
    random = np.random.default_rng(1)
    values, outcomes, truth = draw_cases(stated_tables(), 1000, random)
    blocks = []
    for _ in range(PEER_NETWORKS):
        counts = random.gamma(stated_tables() * CONFIDENCE)
        block, _, targets = draw_cases(counts / counts.sum(axis=2, keepdims=True), 1000, random)
        blocks.append(((block / 1.5 - 1).astype(np.float32), targets.astype(np.float32)))
    peer_seconds, models = timed(lambda: [fit(*block) for block in blocks], 2)
    mean = np.mean([model.predict_proba(values / 1.5 - 1)[:, 1] for model in models], axis=0)
    theirs = float(np.sqrt(np.mean((mean - truth) ** 2)))

    project = marker_project(bench, values, outcomes)
    size = ["--networks", NETWORKS, "--block", 1000, "--hidden", HIDDEN, "--iterations", 200]
    seconds, answer = bench.time("prior", project, *size, "--alignments", "matching", rounds=2)
    ours = answer["fidelity"]["error"]
    answers = f"RMS error of the mean prediction {ours:.3f} and {theirs:.3f}"
    scaled = peer_seconds * NETWORKS / PEER_NETWORKS
    yield Result("prior, 1,000 networks of 24-8-1", "scikit-learn", seconds, scaled, answers, ours < theirs + 0.03)
