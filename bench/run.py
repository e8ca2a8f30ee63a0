"""Times MNIST training by sqlgrad on each engine, by the row-per-neuron baseline and by NumPy.

    python3 bench/run.py --mnist DIR --postgres postgres://user@localhost/db

The server needs pgvector, and psql must be on the PATH. Prints Markdown tables.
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
SCHEMA = "sqlgrad_bench"
STEPS_PER_EPOCH = 938
TRAIN = f"train bench --from {SCHEMA}.train --target label --replace"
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
    return measure(
        HERE.parent / "sqlgrad", "--db", db, "--schema", SCHEMA, "--format", "json", *arguments
    )


def baseline_ms(postgres: str) -> float:
    script = HERE / "row_per_neuron.sql"
    return float(
        measure("psql", "-X", "-q", "-v", "steps=50", "-f", script, postgres)[0].split()[-1]
    )


def numpy_ms() -> float:
    return float(
        measure("env", "OPENBLAS_NUM_THREADS=1", sys.executable, HERE / "numpy_step.py")[0]
    )


def step_ms(db: str, epochs: int) -> tuple[float, float]:
    """Per step over whole epochs, with shuffling and checkpoints; and the command's peak memory."""
    memory = sqlgrad(db, *TRAIN.split(), *RECIPE.split(), "--epochs", epochs)[2]
    per_step = f"SELECT sum(elapsed_ms) / sum(steps) AS ms FROM {SCHEMA}.nn_run"
    return json.loads(sqlgrad(db, "query", per_step)[0])[0]["ms"], memory


def time_to_accuracy(db: str) -> tuple[float, float]:
    """The seconds of the whole command for two epochs with the defaults, and the test accuracy."""
    seconds = sqlgrad(db, *TRAIN.split(), "--epochs", 2)[1]
    metrics = json.loads(sqlgrad(db, "evaluate", "bench", "--from", f"{SCHEMA}.t10k")[0])
    return seconds, next(row["value"] for row in metrics if row["metric"] == "accuracy")


def load(db: str, mnist: Path) -> None:
    for part in ("train", "t10k"):
        images, labels = (
            mnist / f"{part}-{name}-ubyte.gz" for name in ("images-idx3", "labels-idx1")
        )
        sqlgrad(db, "load", f"{SCHEMA}.{part}", images, "--labels", labels, "--replace")


def one_round(engines: dict[str, str], postgres: str, epochs: int) -> dict[str, float]:
    """They take turns, so that a busy minute slows all of them."""
    figures = {"baseline": baseline_ms(postgres), "NumPy": numpy_ms()}
    for name, db in engines.items():
        figures[name], figures[f"{name} memory"] = step_ms(db, epochs)
        figures[f"{name} seconds"], figures[f"{name} accuracy"] = time_to_accuracy(db)
    return figures


def report(engines: dict[str, str], figures: dict[str, float]) -> None:
    baseline = figures["baseline"]
    print("| one step | ms | against the baseline |\n|---|--:|--:|")
    for name in ("baseline", *engines, "NumPy"):
        print(f"| {name} | {figures[name]:.2f} | {baseline / figures[name]:.1f}× |")
    print("\n| two epochs, defaults | accuracy | s | against 8 epochs of the baseline | peak MB |")
    print("|---|--:|--:|--:|--:|")
    for name in engines:
        accuracy, seconds, memory = (
            figures[f"{name} {of}"] for of in ("accuracy", "seconds", "memory")
        )
        sooner = baseline / 1000 * 8 * STEPS_PER_EPOCH / seconds
        print(f"| {name} | {accuracy:.2%} | {seconds:.1f} | {sooner:.0f}× | {memory:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mnist", type=Path, required=True, help="the folder of MNIST files")
    parser.add_argument("--postgres", required=True, help="a server with pgvector")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=1, help="for the time of a step")
    options = parser.parse_args()

    measure("psql", "-X", "-c", f"CREATE SCHEMA {SCHEMA}", options.postgres)
    try:
        with tempfile.TemporaryDirectory() as folder:
            engines = {"DuckDB": f"{folder}/bench.duckdb", "PostgreSQL": options.postgres}
            for db in engines.values():
                load(db, options.mnist)
            rounds = [
                one_round(engines, options.postgres, options.epochs) for _ in range(options.rounds)
            ]
    finally:
        measure("psql", "-X", "-c", f"DROP SCHEMA {SCHEMA} CASCADE", options.postgres)
    report(engines, {name: statistics.median(each[name] for each in rounds) for name in rounds[0]})


if __name__ == "__main__":
    main()
