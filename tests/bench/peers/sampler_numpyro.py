"""The sampler beside NumPyro's NUTS, on the same 300 cases, 24-8-1 perceptron and vague prior.

Hunch's time is the whole command less the program's start-up. The peer's leaves out its compilation. Both count
their warm-up, and measure effective samples as the median over 24 training cases' log-odds.
"""

import csv
import io
from typing import Any, Iterator

import jax
import numpy as np
from harness import Bench, Result, timed
from markers import FEATURES, HIDDEN, Array, draw_cases, marker_project, stated_tables
from numpyro.diagnostics import effective_sample_size
from numpyro.infer.hmc import hmc

CASES = 300
CHAINS = 4
WARM_UP = 150
SAMPLES = 250
WEIGHTS = (FEATURES + 2) * HIDDEN + 1


def log_odds(whitened: Array, inputs: Array) -> Array:
    first, biases, second, last = jax.numpy.split(whitened, np.cumsum([FEATURES * HIDDEN, HIDDEN, HIDDEN]))
    hidden = jax.numpy.tanh(inputs @ first.reshape(FEATURES, HIDDEN) * (1.5 / FEATURES**0.5) + biases)
    return hidden @ second * (3 / HIDDEN**0.5) + last[0]


def compiled_chain(inputs: Array, outcomes: Array) -> Any:
    """From a seed to the draws and the steps that each took, as one compiled loop."""

    def energy(whitened: Array) -> Array:
        return jax.nn.softplus(log_odds(whitened, inputs) * (1 - 2 * outcomes)).sum() + whitened @ whitened / 2

    start, advance = hmc(energy, algo="NUTS")

    def step(state: Any, _: None) -> tuple[Any, Any]:
        state = advance(state)
        return state, (state.z, state.num_steps)

    def chain(key: Array) -> Any:
        # The coordinates are whitened already, and so short a warm-up would only spoil the masses.
        state = start(jax.random.normal(key, (WEIGHTS,)), WARM_UP, adapt_mass_matrix=False, rng_key=key)
        return jax.lax.scan(step, state, None, WARM_UP + SAMPLES)[1]

    return jax.jit(chain).lower(jax.random.PRNGKey(0)).compile()


def results(bench: Bench) -> Iterator[Result]:
    values, outcomes, _ = draw_cases(stated_tables(), CASES, np.random.default_rng(1))
    project, model = marker_project(bench, values, outcomes), bench.scratch / "sampled.hunch-model"
    learner = f"bayes-mlp-plain:hidden={HIDDEN}:chains={CHAINS}:warm-up={WARM_UP}:samples={SAMPLES}"
    seconds, answer = bench.time("train", project, "--learner", learner, "--out", model)
    seconds -= timed(lambda: bench.hunch("--version"))[0]
    scored = csv.DictReader(io.StringIO(bench.hunch("predict", model, project.with_suffix(".csv"))))
    ours = np.array([float(row["p(c1)"]) for row in scored])

    inputs = (values / 1.5 - 1).astype(np.float32)
    chain = compiled_chain(inputs, outcomes.astype(np.float32))
    peer_seconds, chains = timed(lambda: jax.block_until_ready([chain(jax.random.PRNGKey(c)) for c in range(CHAINS)]))
    draws = np.array([jax.vmap(log_odds, (0, None))(weights[WARM_UP:], inputs) for weights, _ in chains])
    steps = sum(int(taken.sum()) for _, taken in chains)
    effective = float(np.median(effective_sample_size(draws[:, :, :24])))
    gap = float(np.sqrt(np.mean((ours - jax.nn.sigmoid(draws).mean(axis=(0, 1))) ** 2)))
    answers = f"predictions within {gap:.3f} RMS"
    for unit, key, count in (("step", "gradients", steps), ("effective sample", "effectiveSamples", effective)):
        each = seconds / answer[key], peer_seconds / count
        yield Result(f"sampler, one {unit}", "NumPyro", *each, answers, gap < 0.03)
