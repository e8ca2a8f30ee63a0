"""The limit: sqlgrad's networks and recipes on BLAS. Prints its figures as JSON."""

import argparse
import gzip
import json
import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

RANDOM = np.random.default_rng(1)
WEIGHT_DECAY = 0.1


class Network:
    """Dense ReLU layers with a softmax loss. A weight has a row for each neuron."""

    def __init__(self, sizes: list[int]) -> None:
        self.weights = [
            RANDOM.standard_normal((units, inputs), dtype=np.float32) * (2 / inputs) ** 0.5
            for inputs, units in pairwise(sizes)
        ]
        self.biases = [np.zeros(units, np.float32) for units in sizes[1:]]

    def flows(self, x: np.ndarray) -> list[np.ndarray]:
        """Each layer's input, then the probabilities."""
        flows = [x]
        for weight, bias in zip(self.weights, self.biases):
            z = flows[-1] @ weight.T + bias
            flows.append(np.maximum(z, 0))
        odds = np.exp(z - z.max(axis=1, keepdims=True))
        return [*flows[:-1], odds / odds.sum(axis=1, keepdims=True)]

    def backward(self, x: np.ndarray, labels: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
        """Each layer's weight, bias, input, and the gradient of its sums."""
        *inputs, error = self.flows(x)
        error[np.arange(len(x)), labels] -= 1
        error /= len(x)
        errors = [error]
        for k in range(len(inputs) - 1, 0, -1):
            errors.insert(0, errors[0] @ self.weights[k] * (inputs[k] > 0))
        return zip(self.weights, self.biases, inputs, errors)


def adam(
    tensor: np.ndarray, gradient: np.ndarray, variance: np.ndarray, rate: float, step: int
) -> None:
    """AdamW with no momentum, and one second moment for each row."""
    variance += 0.01 * ((gradient**2).mean(axis=1, keepdims=True) - variance)
    tensor *= 1 - rate * WEIGHT_DECAY
    tensor -= rate / (np.sqrt(variance / (1 - 0.99 ** (step + 1))) + 1e-8) * gradient


def read(folder: Path, part: str) -> tuple[np.ndarray, np.ndarray]:
    images, labels = (
        np.frombuffer(gzip.decompress((folder / f"{part}-{name}.gz").read_bytes()), np.uint8)
        for name in ("images-idx3-ubyte", "labels-idx1-ubyte")
    )
    return images[16:].reshape(-1, 784) / np.float32(255), labels[8:]


def train(network: Network, x: np.ndarray, labels: np.ndarray, options: argparse.Namespace) -> int:
    """Returns the number of steps."""
    variances = [np.zeros((2, len(bias), 1), np.float32) for bias in network.biases]
    kept = RANDOM.permutation(options.rows)[: options.rows - options.held_out]
    batches = [kept[k : k + options.batch] for k in range(0, len(kept), options.batch)]
    order = [k for _ in range(options.epochs) for k in RANDOM.permutation(len(batches))]
    for step, k in enumerate(order):
        warm = min(1, (step + 1) / (0.2 * len(order)), (1 - step / len(order)) / 0.8)
        rate = options.lr * (warm if options.schedule == "warm" else 1)
        layers = network.backward(x[batches[k]], labels[batches[k]])
        for (weight, bias, below, error), variance in zip(layers, variances):
            if options.optimizer == "sgd":
                weight -= rate * (error.T @ below)
                bias -= rate * error.sum(axis=0)
            else:
                mean = below.mean(axis=0)
                before = weight @ mean
                adam(weight, error.T @ (below - mean), variance[0], rate, step)
                adam(bias[:, None], error.sum(axis=0)[:, None], variance[1], rate, step)
                bias += before - weight @ mean
    return len(order)


def seconds(work) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mnist", type=Path)
    parser.add_argument("--rows", type=int, default=60_000)
    parser.add_argument("--hidden", default="128,64")
    parser.add_argument("--epochs", type=int, required=True)
    parser.add_argument("--batch", type=int, default=128)
    parser.add_argument("--optimizer", choices=["sgd", "centred_adam"], default="centred_adam")
    parser.add_argument("--lr", type=float, default=0.012)
    parser.add_argument("--schedule", choices=["constant", "warm"], default="warm")
    parser.add_argument("--validation", type=float)
    options = parser.parse_args()
    options.held_out = (
        2000 if options.validation is None else int(options.validation * options.rows)
    )

    x, labels = read(options.mnist, "train")
    test_x, test_labels = read(options.mnist, "t10k")
    hidden = [] if options.hidden == "none" else map(int, options.hidden.split(","))
    network = Network([784, *hidden, 10])
    started = time.perf_counter()
    steps = train(network, x, labels, options)
    elapsed = time.perf_counter() - started
    one_row = [seconds(lambda: network.flows(x[:1])) for _ in range(100)]
    figures = {
        "seconds": elapsed,
        "step_ms": 1000 * elapsed / steps,
        "accuracy": np.mean(network.flows(test_x)[-1].argmax(axis=1) == test_labels),
        "rows_per_second": len(x) / seconds(lambda: network.flows(x)),
        "row_ms": 1000 * statistics.median(one_row),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
