"""Inference, sampling and the search for arcs beside pyAgrum."""

import csv
import io
import json
import time
from pathlib import Path
from typing import Any, Iterator

import pyagrum
from harness import Bench, Result, timed

CASES = 100_000
PEER_CASES = 2000
SEARCHED_CASES = 300
SEARCHES = 10


def posteriors_of_cases(bench: Bench, file: Path) -> Result:
    """The last root node, given every node without children. The peer neither reads nor prints."""
    network = pyagrum.loadBN(str(file))
    names = {node: network.variable(node).name() for node in sorted(network.nodes())}
    target = [name for node, name in names.items() if not network.parents(node) and network.children(node)][-1]
    leaves = [name for node, name in names.items() if not network.children(node)]
    drawn = csv.DictReader(io.StringIO(bench.hunch("sample", file, "--cases", CASES)))
    findings = [{name: case[name] for name in leaves} for case in drawn]
    table = bench.scratch / "findings.csv"
    table.write_text("\n".join([",".join(leaves), *(",".join(case.values()) for case in findings)]))
    seconds, output = timed(lambda: bench.hunch("query", file, "--cases", table, "--node", target, "--threads", 1))
    column = f"p({target}={network.variable(target).label(0)})"
    ours = [float(row[column]) for row in csv.DictReader(io.StringIO(output))]

    engine = pyagrum.LazyPropagation(network)
    engine.setNumberOfThreads(1)
    engine.addTarget(target)

    def answer(case: dict[str, str]) -> float:
        # Changing the findings in place keeps its junction tree.
        engine.updateEvidence(case)
        return float(engine.posterior(target)[0])

    peer_seconds, theirs = timed(lambda: [answer(case) for case in findings[:PEER_CASES]], 1)
    gap = max(abs(a - b) for a, b in zip(ours, theirs))
    work = f"a posterior for 100,000 cases, {file.stem}"
    return Result(work, "pyAgrum", seconds, peer_seconds * CASES / PEER_CASES, f"within {gap:.0e}", gap < 1e-5)


def all_marginals(bench: Bench, file: Path) -> Result:
    """The finding is that of network_bench.cpp. Both sides plan the inference afresh; neither reads the file."""
    node, prior = list(json.loads(bench.hunch("query", file, "--json"))["posteriors"].items())[-1]
    state = next(state for state, probability in prior.items() if probability > 0)
    ours = json.loads(bench.hunch("query", file, "--given", f"{node}={state}", "--json"))["posteriors"]
    seconds = bench.program("network_bench", f"marginals/{file.stem}")[0]["real_time"] / 1000
    network = pyagrum.loadBN(str(file))

    def infer() -> dict[str, Any]:
        engine = pyagrum.LazyPropagation(network)
        engine.setNumberOfThreads(1)
        engine.setEvidence({node: state})
        engine.makeInference()
        return {name: engine.posterior(name) for name in ours}

    peer_seconds, theirs = timed(infer, 1 if seconds > 0.1 else 3)
    gap = max(abs(a - b) for name in ours for a, b in zip(ours[name].values(), theirs[name].tolist()))
    return Result(f"all marginals, {file.stem}", "pyAgrum", seconds, peer_seconds, f"within {gap:.0e}", gap < 1e-5)


def sampling(bench: Bench, file: Path) -> Result:
    """Into memory on both sides."""
    seconds = bench.program("network_bench", f"sampling/{file.stem}")[0]["real_time"] / 1000
    network = pyagrum.loadBN(str(file))
    generator = pyagrum.BNDatabaseGenerator(network)
    peer_seconds, _ = timed(lambda: generator.drawSamples(CASES))
    theirs = generator.to_pandas()
    ours = list(csv.DictReader(io.StringIO(bench.hunch("sample", file, "--cases", CASES))))
    gap = max(
        abs(sum(case[name] == state for case in ours) - int((theirs[name] == state).sum())) / CASES
        for name, state in ours[0].items()
    )
    work = f"drawing 100,000 cases, {file.stem}"
    return Result(work, "pyAgrum", seconds, peer_seconds, f"shares within {gap:.3f}", gap < 0.01)


def four_tiers(network: Any) -> list[list[str]]:
    """The nodes by their longest path from a root, in four equal parts."""
    depths: dict[int, int] = {}
    for node in network.topologicalOrder():
        depths[node] = 1 + max((depths[parent] for parent in network.parents(node)), default=0)
    names = [network.variable(node).name() for node in sorted(depths, key=lambda node: (depths[node], node))]
    return [[name for place, name in enumerate(names) if 4 * place // len(names) == tier] for tier in range(4)]


def links_of(network: Any) -> set[frozenset[str]]:
    return {frozenset(network.variable(node).name() for node in arc) for arc in network.arcs()}


def seeking_arcs(bench: Bench, file: Path) -> Result:
    """The search alone is timed on both sides. Hunch's has its resamples in it."""
    # pyAgrum refuses some of the names in bnlearn's files.
    legal, table = bench.scratch / "truth.net", bench.scratch / "cases.csv"
    bench.hunch("convert", file, legal, "--force")
    truth = pyagrum.loadBN(str(legal))
    tiers = four_tiers(truth)
    order = ";".join(",".join(tier) for tier in tiers)
    seconds = bench.program("network_bench", f"arcs/{file.stem}")[0]["cpu_time"] / 1000
    peer_seconds = 0.0
    wrong = peer_wrong = 0
    for seed in range(1, SEARCHES + 1):
        table.write_text(bench.hunch("sample", file, "--cases", SEARCHED_CASES, "--seed", seed))
        project = bench.project(table, tiers[0][0])
        out = bench.scratch / "learned.net"
        ours = json.loads(bench.hunch("learn-network", project, "--tiers", order, "--out", out, "--json"))
        wrong += len({frozenset((arc["from"], arc["to"])) for arc in ours["proposed"]} ^ links_of(truth))
        learner = pyagrum.BNLearner(str(table))
        learner.setNumberOfThreads(1)
        learner.useGreedyHillClimbing()
        learner.setSliceOrder(tiers)
        start = time.process_time()
        theirs = learner.learnDAG()
        peer_seconds += (time.process_time() - start) / SEARCHES
        peer_wrong += len({frozenset(map(learner.nameFromId, arc)) for arc in theirs.arcs()} ^ links_of(truth))
    answers = f"{wrong / SEARCHES:.1f} links wrong against {peer_wrong / SEARCHES:.1f}"
    return Result(f"arcs from 300 cases, {file.stem}", "pyAgrum", seconds, peer_seconds, answers, wrong <= peer_wrong)


def results(bench: Bench) -> Iterator[Result]:
    jobs = [
        (posteriors_of_cases, "alarm hepar2"),
        (all_marginals, "andes pathfinder pigs munin1"),
        (sampling, "alarm"),
        (seeking_arcs, "alarm child insurance"),
    ]
    for job, names in jobs:
        for file in [bench.networks / f"{name}.bif" for name in names.split()]:
            if file.exists():
                yield job(bench, file)
            else:
                print(f"Skipped: there is no {file}.")
