"""What people wait for, beside the same command or query in sqlgrad 0.1.0."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from tools import SCHEMA, Engine, apart, short, table

# A figure and what else is worth showing of it. The lower figure is the better.
Figure = tuple[float, str]


@dataclass
class Comparison:
    """`pairs` has 0.1.0 and this build on each engine, and `plain` the same without pgvector."""

    data: Path
    folder: Path
    pairs: list[tuple[Engine, Engine]]
    plain: tuple[Engine, Engine]

    def row(self, title: str, measure: Callable[[Engine], Figure]) -> list[str]:
        return [title, *(cell for pair in self.pairs for cell in cells(pair, measure))]

    def load(self, name: str, *file: object) -> None:
        for pair in self.pairs:
            for engine in pair:
                engine.load(name, *file)


def cells(pair: tuple[Engine, Engine], measure: Callable[[Engine], Figure]) -> list[str]:
    (before, shown_before), (now, shown_now) = map(measure, pair)
    return [shown_before, shown_now, f"**{before / now:.1f}×**"]


def training(source: str, options: str, metric: str, model: str) -> Callable[[Engine], Figure]:
    def measure(engine: Engine) -> Figure:
        run = engine.train(source, options, model)
        quality = engine.evaluate(f"{source}_test", model)[metric]
        return run["seconds"], f"{short(run['seconds'])} s, {quality:.3f}, {short(run['mb'])} MB"

    return measure


def query(statement: Callable[[Engine], str], times: int) -> Callable[[Engine], Figure]:
    def measure(engine: Engine) -> Figure:
        ms = engine.warm_ms(statement(engine), times)
        return ms, f"{short(ms)} ms"

    return measure


def scan(model: str, source: str) -> Callable[[Engine], Figure]:
    def statement(engine: Engine) -> str:
        return f"SELECT sum(probability) FROM {engine.view(model, source)}"

    return query(statement, 5)


def generation(model: str) -> Callable[[Engine], Figure]:
    def measure(engine: Engine) -> Figure:
        rate = engine.tokens_per_second(model)
        return 1 / rate, f"{short(rate)} tokens/s"

    return measure


def listing(engine: Engine) -> Figure:
    seconds = statistics.median(engine.run("models")[1] for _ in range(5))
    return seconds, f"{short(1000 * seconds)} ms"


def tables(bench: Comparison) -> Iterator[list[str]]:
    for name, title, options, metric in [
        ("adult", "Adult", "--target income", "auc"),
        ("housing", "housing", "--target median_house_value", "r2"),
        ("tenth", "100,000 rows of churn", "--target churned", "auc"),
        ("churn", "a million rows of churn", "--target churned", "auc"),
    ]:
        seconds, quality = apart("tables", "prepare", name, bench.data, bench.folder)
        files = {name: bench.folder / "fit.csv", f"{name}_test": bench.folder / "held.csv"}
        for source, file in files.items():
            bench.load(source, file)
        measure = training(name, options, metric, name)
        yield [*bench.row(f"`train` on {title}", measure), f"{short(seconds)} s, {quality:.3f}"]
        if "churn" not in options:
            for engine in bench.plain:
                for source, file in files.items():
                    engine.load(source, file)
            yield ["the same without pgvector", *"–––", *cells(bench.plain, measure), "–"]


def scoring(bench: Comparison) -> Iterator[list[str]]:
    mnist = bench.data / "mnist"
    labels = mnist / "t10k-labels-idx1-ubyte.gz"
    bench.load("t10k", mnist / "t10k-images-idx3-ubyte.gz", "--labels", labels)
    for pair in bench.pairs:
        for engine in pair:
            engine.train("t10k", "--target label --hidden 128,64 --steps 10", "digits")
    yield bench.row("a scan of Adult's view", scan("adult", "adult"))
    yield bench.row("a scan of MNIST's view, 10,000 rows", scan("digits", "t10k"))
    yield bench.row("one `nn_predict`", query(lambda engine: engine.predict("digits"), 101))
    row = query(lambda engine: engine.predict_row("adult", "adult"), 101)
    yield bench.row("one `nn_predict_row`", row)
    yield bench.row("`sqlgrad models`", listing)


def language(bench: Comparison, kind: str) -> Iterator[list[str]]:
    bench.load("spider", bench.data / "sql/spider-fit.csv")
    bench.load("spider_test", bench.data / "sql/spider-holdout.csv")
    options = f"--text query --arch {kind}"
    yield bench.row(f"{kind}: `train` on Spider", training("spider", options, "perplexity", kind))
    one = f"SELECT max(p) FROM {SCHEMA}.nn_next_token('{kind}', 'SELECT a')"
    yield bench.row(f"{kind}: one `nn_next_token`", query(lambda _: one, 41))
    yield bench.row(f"{kind}: `nn_generate`", generation(kind))


def header(bench: Comparison) -> list[str]:
    columns = ([f"{engine.name}: 0.1.0", "now", "faster"] for _, engine in bench.pairs)
    return ["", *chain.from_iterable(columns)]


def of_tables(bench: Comparison) -> str:
    rows = chain(tables(bench), ([*row, "–"] for row in scoring(bench)))
    return table([*header(bench), "LightGBM"], rows)


def of_language(bench: Comparison) -> str:
    return table(header(bench), chain(language(bench, "window"), language(bench, "transformer")))
