"""Times the MNIST training step of sqlgrad, of the row-per-neuron baseline and of NumPy.

    python3 bench/run.py --mnist DIR --postgres postgres://user@localhost/db

The server needs pgvector, and psql must be on the PATH. Prints a Markdown table.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
RECIPE = "--hidden 128,64 --batch 64 --optimizer sgd --lr 0.05 --schedule constant --validation 0"


def measure(*command: object) -> tuple[str, float, float]:
    """Runs a command; returns its output, its seconds and its peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return output, time.perf_counter() - started, usage.ru_maxrss / 1024


def sqlgrad(db: str, *arguments: object) -> tuple[str, float, float]:
    return measure(HERE.parent / "sqlgrad", "--db", db, "--format", "json", *arguments)


def baseline_ms(postgres: str) -> float:
    script = HERE / "row_per_neuron.sql"
    return float(
        measure("psql", "-X", "-q", "-v", "steps=50", "-f", script, postgres)[0].split()[-1]
    )


def numpy_ms() -> float:
    return float(
        measure("env", "OPENBLAS_NUM_THREADS=1", sys.executable, HERE / "numpy_step.py")[0]
    )


def sqlgrad_ms(db: str, epochs: int) -> tuple[float, float, float]:
    """Per step over whole epochs, and over the whole command; and its peak memory."""
    train = f"train bench --from bench_mnist --target label --replace --epochs {epochs} {RECIPE}"
    _, seconds, memory = sqlgrad(db, *train.split())
    totals = "SELECT sum(elapsed_ms) AS ms, sum(steps) AS steps FROM nn_run WHERE model = 'bench'"
    run = json.loads(sqlgrad(db, "query", totals)[0])[0]
    return run["ms"] / run["steps"], seconds * 1000 / run["steps"], memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mnist", type=Path, required=True, help="the folder of MNIST files")
    parser.add_argument("--postgres", required=True, help="a server with pgvector")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=2)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/bench.duckdb"
        images = options.mnist / "train-images-idx3-ubyte.gz"
        labels = options.mnist / "train-labels-idx1-ubyte.gz"
        sqlgrad(db, "load", "bench_mnist", images, "--labels", labels)
        # They take turns, so that a busy minute slows all of them.
        rounds = [
            (baseline_ms(options.postgres), numpy_ms(), *sqlgrad_ms(db, options.epochs))
            for _ in range(options.rounds)
        ]
    baseline, numpy, step, command, memory = map(statistics.median, zip(*rounds))

    print("| one step | ms | against the baseline |\n|---|--:|--:|")
    for name, ms in [
        ("baseline: a row per neuron, PostgreSQL with pgvector", baseline),
        ("sqlgrad on DuckDB, whole epochs", step),
        ("sqlgrad on DuckDB, the whole command", command),
        ("NumPy, one thread", numpy),
    ]:
        print(f"| {name} | {ms:.2f} | {baseline / ms:.1f}× |")
    print(f"\nPeak memory of the training command: {memory:.0f} MB")


if __name__ == "__main__":
    main()
