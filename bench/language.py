"""How well language models learn a text, and how much of the SQL that they write parses."""

import csv
from pathlib import Path

from tools import SCHEMA, Engine, short, table


def parsed(duckdb: Engine, model: str, temperature: float) -> str:
    share = duckdb.query(f"""
        SELECT avg(((json_serialize_sql(generated) ->> 'error') = 'false')::INTEGER) AS share
        FROM {SCHEMA}.nn_generate('{model}', 'SELECT', 100, {temperature}, 0, 200, 1)""")
    return f"{share[0]['share']:.0%}"


def shakespeare(duckdb: Engine, data: Path, folder: Path) -> None:
    lines = [line for line in (data / "text/input.txt").read_text().splitlines() if line]
    for name, part in (("plays", lines[::3]), ("plays_test", lines[1::60])):
        with (folder / "lines.csv").open("w", newline="") as file:
            csv.writer(file).writerows([line] for line in ["line", *part])
        duckdb.load(name, folder / "lines.csv")


def compare(duckdb: Engine, data: Path, folder: Path) -> str:
    duckdb.load("spider", data / "sql/spider-fit.csv")
    duckdb.load("spider_test", data / "sql/spider-holdout.csv")
    shakespeare(duckdb, data, folder)

    seconds = duckdb.run("demo")[1]
    last = f"SELECT exp(validation_loss) AS p FROM {SCHEMA}.nn_run WHERE model = 'demo_sql'"
    held_out = duckdb.query(f"{last} ORDER BY epoch DESC")[0]["p"]
    shares = [parsed(duckdb, "demo_sql", temperature) for temperature in (0.4, 1)]
    rows = [["`sqlgrad demo`", short(seconds), f"{held_out:.2f}", *shares]]
    characters = "--text line --arch transformer --tokenizer char --optimizer adam --epochs 1"
    for title, source, options in [
        ("Spider, window", "spider", "--text query"),
        ("Spider, transformer", "spider", "--text query --arch transformer"),
        ("Tiny Shakespeare, transformer", "plays", characters),
    ]:
        seconds = duckdb.train(source, options, "text")["seconds"]
        perplexity = duckdb.evaluate(f"{source}_test", "text")["perplexity"]
        shares = [parsed(duckdb, "text", t) if source == "spider" else "–" for t in (0.4, 1)]
        rows.append([title, short(seconds), f"{perplexity:.2f}", *shares])
    return table(["", "seconds", "perplexity", "parse at temperature 0.4", "at 1"], rows)
