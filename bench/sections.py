"""The tables of docs/benchmarks.md, each under its heading there."""

import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tools import SCHEMA, Engine, baseline_ms, numpy, short, table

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

    def load(self) -> None:
        for engine in self.engines:
            for part in ("train", "t10k"):
                images = self.data / f"mnist/{part}-images-idx3-ubyte.gz"
                labels = self.data / f"mnist/{part}-labels-idx1-ubyte.gz"
                engine.run(f"load {SCHEMA}.{part}", images, "--labels", labels)
            engine.run(f"load {SCHEMA}.adult", self.data / "tabular/adult-train.csv")
            engine.run(f"load {SCHEMA}.spider", self.data / "sql/spider-fit.csv")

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
    vector = "{" + ",".join(str(j % 5 / 4) for j in range(784)) + "}"
    person = json.dumps(bench.engines[0].query(f"SELECT * FROM {SCHEMA}.adult LIMIT 1")[0])
    columns = []
    for engine in bench.engines:
        engine.train("t10k", "--target label --steps 10", "digits")
        engine.train("adult", "--target income --steps 10", "income")
        column = [60_000 / engine.run(f"evaluate digits --from {SCHEMA}.train")[1]]
        for model, source, count in [("digits", "t10k", 10_000), ("income", "adult", 32_561)]:
            view = f"{SCHEMA}.{model}_scores"
            engine.run(f"predict {model} --from {SCHEMA}.{source} --view {view}")
            column.append(1000 * count / engine.warm_ms(f"SELECT sum(probability) FROM {view}", 3))
        array = f"'{vector}'::float8[]" if "://" in engine.db else f"'[{vector[1:-1]}]'::DOUBLE[]"
        for call in (f"nn_predict('digits', {array})", f"nn_predict_row('income', '{person}')"):
            column.append(engine.warm_ms(f"SELECT * FROM {SCHEMA}.{call}", 101))
        columns.append([short(figure) for figure in column])
    limit = bench.numpy("--epochs 1")
    rate, row_ms = short(limit["rows_per_second"]), short(limit["row_ms"])
    titles = [
        "MNIST, the whole `evaluate` command, rows/s",
        "MNIST, a scan of its view, rows/s",
        "Adult, a scan of its view, rows/s",
        "MNIST, one `nn_predict`, ms",
        "Adult, one `nn_predict_row`, ms",
    ]
    return table(
        ["", *(engine.name for engine in bench.engines), "NumPy"],
        zip(titles, *columns, [rate, rate, NOTHING, row_ms, NOTHING]),
    )


def language(bench: Bench) -> str:
    rows = []
    for architecture, steps in [("window", 60), ("transformer", 24)]:
        columns = []
        for engine in bench.engines:
            options = f"--text query --arch {architecture} --steps {steps} --validation 0"
            trained = engine.train("spider", options)
            generate = (
                f"SELECT sum(tokens) AS n FROM {SCHEMA}.nn_generate('m', '', 30, 1, 40, 8, 1)"
            )
            drawn = 1000 * engine.query(generate)[0]["n"] / engine.warm_ms(generate, 3)
            one = engine.warm_ms(f"SELECT max(p) FROM {SCHEMA}.nn_next_token('m', 'SELECT a')", 21)
            columns.append([short(trained["per_second"]), short(drawn), short(one)])
        titles = ["training, tokens/s", "`nn_generate`, tokens/s", "one `nn_next_token`, ms"]
        rows += zip((f"{architecture}: {title}" for title in titles), *columns)
    return table(["", *(engine.name for engine in bench.engines)], rows)


def tables(bench: Bench) -> str:
    # Imported late, since a command's peak memory counts this process's at the fork.
    from tables import TEXT, TUNED, compare

    return compare(bench.engines[-1], bench.data, bench.folder, [*TUNED, TEXT])


def untuned(bench: Bench) -> str:
    from tables import UNTUNED, compare

    return compare(bench.engines[-1], bench.data, bench.folder, UNTUNED)


SECTIONS: dict[str, Callable[[Bench], str]] = {
    "One step": step,
    "Time to accuracy": accuracy,
    "Five architectures": architectures,
    "Growth": growth,
    "Scoring": scoring,
    "Language models": language,
    "Tables": tables,
    "Tables that the defaults were not tuned on": untuned,
}
