"""Measures every figure of docs/benchmarks.md, and prints its tables.

    python3 bench/run.py --data DIR --postgres postgres://user@localhost/db --release CHECKOUT

The server needs pgvector, psql must be on the PATH, and Python must have LightGBM, pandas
and scikit-learn.
"""

import argparse
import re
import tempfile
from pathlib import Path

from sections import SECTIONS, Bench
from tools import HERE, SCHEMA, Engine, psql

PAGE = HERE.parent / "docs/benchmarks.md"


def write(heading: str, table: str) -> None:
    """Replaces the first table under a heading of the page."""
    before, after = PAGE.read_text().split(f"## {heading}\n")
    after = re.sub(r"(?m)(^\|.*\n)+", lambda _: table + "\n", after, count=1)
    PAGE.write_text(f"{before}## {heading}\n{after}")


def main() -> None:
    names = [section.__name__ for section in SECTIONS.values()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="laid out as the page says")
    parser.add_argument("--postgres", required=True, help="a server with pgvector")
    parser.add_argument("--release", type=Path, help="a checkout of 0.1.0")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--rounds", type=int, default=3, help="for the first two tables")
    parser.add_argument("--write", action="store_true", help="put the tables into the page")
    options = parser.parse_args()

    psql(options.postgres, f"CREATE SCHEMA {SCHEMA}")
    try:
        with tempfile.TemporaryDirectory() as folder:
            engines = [
                Engine("DuckDB", f"{folder}/b.duckdb"),
                Engine("PostgreSQL", options.postgres),
            ]
            bench = Bench(
                options.data,
                Path(folder),
                options.postgres,
                engines,
                options.rounds,
                options.release,
            )
            bench.load()
            for heading, section in SECTIONS.items():
                if section.__name__ in options.only:
                    table = section(bench)
                    print(f"## {heading}\n\n{table}\n", flush=True)
                    if options.write:
                        write(heading, table)
    finally:
        psql(options.postgres, f"SET client_min_messages = warning; DROP SCHEMA {SCHEMA} CASCADE")


if __name__ == "__main__":
    main()
