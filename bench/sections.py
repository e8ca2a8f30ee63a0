"""The tables of docs/benchmarks.md, each under its heading there."""

import statistics
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import language
import madlib
import spark
import studio
from release import Comparison, of_language, of_tables
from tools import SCHEMA, Engine, apart, baseline_ms, database, numpy, own_schema, short, table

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
    release: Path
    madlib: list[Engine]
    sqlserver: str

    def load(self, engine: Engine) -> None:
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


def peer(bench: Bench) -> str:
    ours = bench.engines[-1]
    step_ms = ours.train("train", f"--target label --hidden 128,64 {SGD}")["step_ms"]
    figures = bench.digits(ours, "--epochs 1") | {"step_ms": step_ms}
    into = f"CREATE TABLE {SCHEMA}.scored AS SELECT id, prediction FROM {ours.view('m', 't10k')}"
    figures["rows_per_second"] = 10_000 / madlib.seconds(ours.db, into)
    ours.query(f"DROP VIEW {SCHEMA}.m_scores")
    runs = {"sqlgrad, 1 epoch": figures}
    for engine in bench.madlib:
        with own_schema(engine.db):
            bench.load(engine)
            runs[f"MADlib {engine.name}, {madlib.EPOCHS} epochs"] = madlib.figures(engine.db)
    return table(
        ["", "a step, ms", "test accuracy", "seconds to train", "rows scored a second"],
        (
            [
                name,
                short(each["step_ms"]),
                f"{each['accuracy']:.2%}",
                short(each["seconds"]),
                short(each["rows_per_second"]),
            ]
            for name, each in runs.items()
        ),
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


def language_models(bench: Bench) -> str:
    return language.compare(bench.engines[0], bench.data, bench.folder)


def serving(bench: Bench) -> str:
    return studio.compare(bench.engines)


def sqlserver(bench: Bench) -> str:
    rows = []
    options = "--text query --context 3 --embedding 16 --hidden 32 --batch 64 --steps 20"
    for engine in (bench.engines[0], Engine("SQL Server's dialect", bench.sqlserver)):
        engine.load("few", bench.data / "sql/spider-holdout.csv")
        run = engine.train("few", f"{options} --optimizer momentum", "few")
        rows.append([engine.name, short(run["step_ms"]), short(run["seconds"])])
        engine.run("drop few")
    return table(["", "a step, ms", "the command, seconds"], rows)


def spark_scoring(_: Bench) -> str:
    return spark.scoring()


def spark_step(_: Bench) -> str:
    return spark.steps()


def spark_failure(_: Bench) -> str:
    return spark.failure()


def spark_predicted(_: Bench) -> str:
    return spark.predicted()


def release(bench: Bench) -> str:
    return beside_release(bench, of_tables)


def release_language(bench: Bench) -> str:
    return beside_release(bench, of_language)


def beside_release(bench: Bench, measure: Callable[[Comparison], str]) -> str:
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
    "Against MADlib": peer,
    "Five architectures": architectures,
    "Growth": growth,
    "Scoring": scoring,
    "The studio": serving,
    "Tables": tables,
    "Tables that the defaults were not tuned on": untuned,
    "Probabilities and thresholds": probabilities,
    "Intervals": intervals,
    "Drift": drift,
    "Anomalies": anomalies,
    "Language models": language_models,
    "The audit of queries that people type": audit_scores,
    "The audit of an application's log": audit_logs,
    "Against 0.1.0": release,
    "Language models against 0.1.0": release_language,
    "SQL Server": sqlserver,
    "Scoring on Spark": spark_scoring,
    "A step on Spark": spark_step,
    "Losing a Spark worker": spark_failure,
    "A billion rows on Spark, predicted": spark_predicted,
}
# The option of run.py that a table cannot do without.
NEEDS = {peer: "madlib", release: "release", release_language: "release", sqlserver: "sqlserver"}
