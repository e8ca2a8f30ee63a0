"""Measures every figure of docs/benchmarks.md, and prints its tables.

    python3 bench/run.py --data DIR --postgres postgres://user@localhost/db --only step accuracy

The server needs pgvector, psql must be on the PATH, and Python must have LightGBM, pandas
and scikit-learn.
"""

import argparse
import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from sections import NEEDS, SECTIONS, Bench
from tools import HERE, Engine, own_schema

PAGE = HERE.parent / "docs/benchmarks.md"


def write(heading: str, table: str) -> None:
    """Replaces the first table under a heading of the page."""
    before, after = PAGE.read_text().split(f"## {heading}\n")
    after = re.sub(r"(?m)(^\|.*\n)+", lambda _: table + "\n", after, count=1)
    PAGE.write_text(f"{before}## {heading}\n{after}")


def folder_at(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    names = [section.__name__ for section in SECTIONS.values()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=folder_at, required=True, help="laid out as the page says")
    parser.add_argument("--postgres", required=True, help="a server with pgvector")
    parser.add_argument("--release", type=folder_at, help="a checkout of 0.1.0")
    parser.add_argument("--madlib", nargs=2, action="append", metavar=("BUILD", "URL"))
    parser.add_argument("--sqlserver", help="the JDBC URL of a database to leave tables in")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--rounds", type=int, default=3, help="for the first two tables")
    parser.add_argument("--write", action="store_true", help="put the tables into the page")
    options = parser.parse_args()
    for section, option in NEEDS.items():
        if section.__name__ in options.only and not getattr(options, option):
            parser.error(f"give --{option}, or leave {section.__name__} out with --only")

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with own_schema(options.postgres), tempfile.TemporaryDirectory() as folder, chdir(folder):
        engines = [Engine("DuckDB", f"{folder}/b.duckdb"), Engine("PostgreSQL", options.postgres)]
        bench = Bench(
            options.data,
            Path(folder),
            options.postgres,
            engines,
            options.rounds,
            options.release,
            [Engine(*build) for build in options.madlib or []],
            options.sqlserver,
        )
        for engine in engines:
            bench.load(engine)
        for heading, section in SECTIONS.items():
            if section.__name__ in options.only:
                table = section(bench)
                print(f"## {heading}\n\n{table}\n", flush=True)
                if options.write:
                    write(heading, table)


if __name__ == "__main__":
    main()
