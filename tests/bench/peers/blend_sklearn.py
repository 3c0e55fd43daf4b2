"""Blend beside the same members in scikit-learn and XGBoost.

Neither side has knowledge. Both cross-validate the breast biopsies in 10 folds, tuning each member on 5 inner folds.
"""

import warnings
from typing import Any, Iterator

import numpy as np
import pandas as pd
import xgboost
from harness import Bench, Result, timed
from sklearn import feature_selection, linear_model, model_selection, naive_bayes, neural_network

Array = Any


def logit(probabilities: Array) -> Array:
    bounded = np.clip(probabilities, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(bounded / (1 - bounded)))


def logistic_path(x: Array, y: Array, test: Array, steps: range) -> list[Array]:
    model = linear_model.LogisticRegression(warm_start=True)
    return [model.set_params(C=4.0 ** (s - 2) / x.shape[1]).fit(x, y).decision_function(test) for s in steps]


def selective_path(x: Array, y: Array, test: Array, steps: range) -> list[Array]:
    strength = np.nan_to_num(feature_selection.f_classif(x, y)[0])
    scale = np.sqrt(strength / strength.mean())
    return logistic_path(x * scale, y, test * scale, steps)


def naive_bayes_path(x: Array, y: Array, test: Array, _steps: range) -> list[Array]:
    return [logit(naive_bayes.GaussianNB().fit(x, y).predict_proba(test)[:, 1])]


def perceptron_path(x: Array, y: Array, test: Array, _steps: range) -> list[Array]:
    # In batches, since case by case would take it far longer.
    model = neural_network.MLPClassifier((24,), "logistic", learning_rate_init=0.01, max_iter=100, random_state=1)
    return [logit(model.fit(x, y).predict_proba(test)[:, 1])]


def trees_path(x: Array, y: Array, test: Array, steps: range) -> list[Array]:
    most = int(np.clip(len(y) / 15, 10, 60) / 0.2)
    rounds = [min(most, count) for count in (5, 8, 13, 20, 31, 47, 71, 107, 161, 242)]
    depth = int(np.clip(round(np.log2(len(y)) / 2.5), 2, 6))
    settings = {"objective": "binary:logistic", "eta": 0.2, "max_depth": depth, "max_bin": 64, "nthread": 1}
    settings |= {"subsample": 0.8, "colsample_bylevel": 0.3}
    booster = xgboost.train(settings, xgboost.DMatrix(x, y, nthread=1), rounds[steps[-1]])
    return [booster.inplace_predict(test, (0, rounds[s]), predict_type="margin") for s in steps]


def blend(x: Array, y: Array, test: Array) -> Array:
    folds = list(model_selection.StratifiedKFold(5, shuffle=True, random_state=1).split(x, y))
    outcomes = np.concatenate([y[held] for _, held in folds])
    held_out, answers = [], []
    members = {logistic_path: 8, selective_path: 8, naive_bayes_path: 1, perceptron_path: 1, trees_path: 10}
    for path, count in members.items():
        scores = np.hstack([path(x[kept], y[kept], x[held], range(count)) for kept, held in folds])
        best = int(np.logaddexp(0, scores * (1 - 2 * outcomes)).sum(axis=1).argmin())
        held_out.append(scores[best])
        answers.append(path(x, y, test, range(best, best + 1))[0])
    mixture = linear_model.LogisticRegression().fit(np.transpose(held_out), outcomes)
    return np.asarray(mixture.predict(np.transpose(answers)))


def peer_accuracy(x: Array, y: Array) -> float:
    right = 0
    for kept, held in model_selection.StratifiedKFold(10, shuffle=True, random_state=1).split(x, y):
        z = np.nan_to_num((x - np.nanmean(x[kept], axis=0)) / np.nanstd(x[kept], axis=0))
        right += int((blend(z[kept], y[kept], z[held]) == y[held]).sum())
    return right / len(y)


def results(bench: Bench) -> Iterator[Result]:
    warnings.simplefilter("ignore")
    data = bench.samples / "breast-biopsy.csv"
    table = pd.read_csv(data).drop(columns="Sample id")
    outcomes = pd.factorize(table.pop("Diagnosis"))[0]
    peer_seconds, theirs = timed(lambda: peer_accuracy(table.to_numpy(float), outcomes), 2)
    project = bench.project(data, "Diagnosis")
    seconds, answer = bench.time("compare", project, "--learners", "blend-plain", "--folds", 10, "--repeats", 1)
    ours = answer["learners"]["blend-plain"]["accuracy"]
    answers = f"accuracy {ours:.3f} and {theirs:.3f}"
    yield Result("Blend, 10 folds", "scikit-learn", seconds, peer_seconds, answers, ours > theirs - 0.02)
