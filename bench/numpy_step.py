"""The limit for training speed: the same SGD step as row_per_neuron.sql, on BLAS.

OPENBLAS_NUM_THREADS=1 python3 numpy_step.py      (prints milliseconds per step)
"""

import time
from itertools import pairwise

import numpy as np

SIZES, BATCH, RATE, STEPS = (784, 128, 64, 10), 64, 0.05, 937


def sgd_step(weights, biases, x, labels, rate):
    """Updates a ReLU network in place. weights[k] has one row per neuron of layer k."""
    inputs = [x]
    for w, b in zip(weights, biases):
        z = inputs[-1] @ w.T + b
        inputs.append(np.maximum(z, 0))
    error = np.exp(z - z.max(axis=1, keepdims=True))
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(x)), labels] -= 1
    error *= rate / len(x)
    for k in reversed(range(len(weights))):
        below = (error @ weights[k]) * (inputs[k] > 0) if k else None
        weights[k] -= error.T @ inputs[k]
        biases[k] -= error.sum(axis=0)
        error = below


if __name__ == "__main__":
    random = np.random.default_rng(0)
    x = random.random((STEPS, BATCH, SIZES[0]), dtype=np.float32)
    labels = random.integers(SIZES[-1], size=(STEPS, BATCH))
    weights = [
        random.standard_normal((units, fan_in), dtype=np.float32) * (2 / fan_in) ** 0.5
        for fan_in, units in pairwise(SIZES)
    ]
    biases = [np.zeros(units, np.float32) for units in SIZES[1:]]
    started = time.perf_counter()
    for step in range(STEPS):
        sgd_step(weights, biases, x[step], labels[step], RATE)
    print(round((time.perf_counter() - started) * 1000 / STEPS, 3))
