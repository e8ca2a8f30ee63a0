"""The tables of docs/benchmarks.md, each under its heading there."""

import statistics
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from release import Comparison, of_language, of_tables
from tools import SCHEMA, Engine, apart, baseline_ms, database, numpy, short, table

SGD = "--batch 64 --optimizer sgd --lr 0.05 --schedule constant --validation 0 --epochs 1"
BASELINE_STEPS = 938
NOTHING = "–"


@dataclass
class Bench:
    data: Path
    folder: Path
    server: str
    engines: list[Engine]
    rounds: int
    release: Path | None

    def load(self) -> None:
        for engine in self.engines:
            for part in ("train", "t10k"):
                images = self.data / f"mnist/{part}-images-idx3-ubyte.gz"
                labels = self.data / f"mnist/{part}-labels-idx1-ubyte.gz"
                engine.load(part, images, "--labels", labels)

    def numpy(self, options: str) -> dict[str, float]:
        return numpy(self.data / "mnist", *options.split())

    def digits(self, engine: Engine, options: str) -> dict[str, float]:
        figures = engine.train("train", f"--target label {options}")
        return figures | {"accuracy": engine.evaluate("t10k")["accuracy"]}

    def in_turns(self, options: str) -> dict[str, dict[str, float]]:
        """Medians of the rounds. The contenders take turns, so that a busy minute slows all."""
        rounds = [
            {"baseline": {"step_ms": baseline_ms(self.server)}}
            | {engine.name: self.digits(engine, options) for engine in self.engines}
            | {"NumPy": self.numpy(options)}
            for _ in range(self.rounds)
        ]
        return {
            name: {key: statistics.median(each[name][key] for each in rounds) for key in figures}
            for name, figures in rounds[0].items()
        }


def step(bench: Bench) -> str:
    figures = bench.in_turns(f"--hidden 128,64 {SGD}")
    baseline = figures["baseline"]["step_ms"]
    return table(
        ["", "ms", "against the baseline"],
        (
            [name, short(each["step_ms"]), f"{short(baseline / each['step_ms'])}×"]
            for name, each in figures.items()
        ),
    )


def accuracy(bench: Bench) -> str:
    figures = bench.in_turns("--epochs 1")
    baseline = 8 * BASELINE_STEPS * figures.pop("baseline")["step_ms"] / 1000
    figures = {f"{name}, 1 epoch": each for name, each in figures.items()}
    figures |= {f"{engine.name}, no option": bench.digits(engine, "") for engine in bench.engines}
    return table(
        ["", "test accuracy", "seconds", "sooner than the baseline", "peak MB"],
        [["baseline, 8 epochs", NOTHING, short(baseline), "1×", NOTHING]]
        + [
            [
                name,
                f"{each['accuracy']:.2%}",
                short(each["seconds"]),
                f"{short(baseline / each['seconds'])}×",
                short(each["mb"]),
            ]
            for name, each in figures.items()
        ],
    )


def architectures(bench: Bench) -> str:
    rows = []
    for hidden in ("none", "32", "128", "128,64", "64,64,64"):
        options = f"--hidden {hidden} --epochs 2"
        runs = [*(bench.digits(engine, options) for engine in bench.engines), bench.numpy(options)]
        sizes = ["784", *hidden.split(","), "10"]
        shape = "-".join(size for size in sizes if size != "none")
        rows.append(
            [shape, *(f"{run['accuracy']:.2%} in {short(run['seconds'])} s" for run in runs)]
        )
    return table(["", *(engine.name for engine in bench.engines), "NumPy"], rows)


def growth(bench: Bench) -> str:
    for engine in bench.engines:
        engine.query(
            f"CREATE TABLE {SCHEMA}.tenth AS SELECT * FROM {SCHEMA}.train WHERE id % 10 = 0"
        )
    rows = []
    for title, source, count, hidden in [
        ("6,000 rows", "tenth", 6_000, (128, 64)),
        ("ten times the rows", "train", 60_000, (128, 64)),
        ("four times the width", "tenth", 6_000, (512, 256)),
    ]:
        options = f"--hidden {hidden[0]},{hidden[1]} {SGD}"
        runs = [engine.train(source, f"--target label {options}") for engine in bench.engines]
        baseline = baseline_ms(bench.server, hidden, steps=20) * count / 64 / 1000
        rows.append(
            [
                title,
                f"{short(baseline)} s",
                *(f"{short(run['seconds'])} s, {short(run['mb'])} MB" for run in runs),
                f"{short(bench.numpy(f'--rows {count} {options}')['seconds'])} s",
            ]
        )
    return table(["", "baseline", *(engine.name for engine in bench.engines), "NumPy"], rows)


def scoring(bench: Bench) -> str:
    rows = []
    for engine in bench.engines:
        engine.train("t10k", "--target label --steps 10", "digits")
        seconds = engine.run(f"evaluate digits --from {SCHEMA}.train")[1]
        scan = engine.warm_ms(f"SELECT sum(probability) FROM {engine.view('digits', 'train')}", 3)
        one = engine.warm_ms(engine.predict("digits"), 101)
        rows.append([engine.name, short(60_000 / seconds), short(60_000_000 / scan), short(one)])
    limit = bench.numpy("--epochs 1")
    rows.append(["NumPy", NOTHING, short(limit["rows_per_second"]), short(limit["row_ms"])])
    return table(["", "`evaluate`, rows/s", "a scan, rows/s", "one row, ms"], rows)


def tables(bench: Bench) -> str:
    return apart("tables", "tuned", bench.engines[-1], bench.data, bench.folder)


def untuned(bench: Bench) -> str:
    return apart("tables", "untuned", bench.engines[-1], bench.data, bench.folder)


def probabilities(bench: Bench) -> str:
    return apart("decisions", "probabilities", bench.engines[-1], bench.data, bench.folder)


def intervals(bench: Bench) -> str:
    return apart("decisions", "intervals", bench.engines[-1], bench.data, bench.folder)


def drift(bench: Bench) -> str:
    return apart("decisions", "drift", bench.engines[-1], bench.data, bench.folder)


def anomalies(bench: Bench) -> str:
    return apart("decisions", "anomalies", bench.engines[-1], bench.data, bench.folder)


def audit_scores(bench: Bench) -> str:
    return apart("audits", "scores", bench.engines[0], bench.data, bench.folder)


def audit_logs(bench: Bench) -> str:
    return apart("audits", "logs", bench.engines, bench.folder)


def release(bench: Bench) -> str:
    return beside_release(bench, of_tables)


def release_language(bench: Bench) -> str:
    return beside_release(bench, of_language)


def beside_release(bench: Bench, measure: Callable[[Comparison], str]) -> str:
    if bench.release is None:
        sys.exit("give --release, or leave that table out with --only")
    duckdb = [
        Engine("DuckDB", f"{bench.folder}/before.duckdb", bench.release),
        Engine("DuckDB", f"{bench.folder}/now.duckdb"),
    ]
    with ExitStack() as stack:

        def pair(name: str, pgvector: bool) -> tuple[Engine, Engine]:
            before, now = (
                stack.enter_context(database(bench.server, f"{name}_{age}", pgvector))
                for age in ("before", "now")
            )
            return Engine("PostgreSQL", before, bench.release), Engine("PostgreSQL", now)

        pairs = [tuple(duckdb), pair("pgvector", True)]
        return measure(Comparison(bench.data, bench.folder, pairs, pair("plain", False)))


SECTIONS: dict[str, Callable[[Bench], str]] = {
    "One step": step,
    "Time to accuracy": accuracy,
    "Against 0.1.0": release,
    "Language models against 0.1.0": release_language,
    "Five architectures": architectures,
    "Growth": growth,
    "Scoring": scoring,
    "Tables": tables,
    "Tables that the defaults were not tuned on": untuned,
    "Probabilities and thresholds": probabilities,
    "Intervals": intervals,
    "Drift": drift,
    "Anomalies": anomalies,
    "The audit of queries that people type": audit_scores,
    "The audit of an application's log": audit_logs,
}
