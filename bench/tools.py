"""Runs sqlgrad and its peers, and measures their time and memory."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

HERE = Path(__file__).resolve().parent
SCHEMA = "sqlgrad_bench"


def measure(*command: object, given: str = "") -> tuple[str, float, float]:
    """Runs a command; returns its output, its seconds and its peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [str(part) for part in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    with process.stdin as stdin:
        stdin.write(given)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return output, time.perf_counter() - started, usage.ru_maxrss / 1024


def psql(server: str, script: str) -> str:
    return measure("psql", "-XqAt", "-v", "ON_ERROR_STOP=1", server, given=script)[0]


@contextmanager
def database(server: str, name: str, pgvector: bool) -> Iterator[str]:
    """The address of a new database on the same server, which is dropped afterwards."""
    psql(server, f"CREATE DATABASE {SCHEMA}_{name} TEMPLATE template0")
    try:
        address = urlsplit(server)._replace(path=f"/{SCHEMA}_{name}").geturl()
        psql(address, f"CREATE SCHEMA {SCHEMA}; {'CREATE EXTENSION vector' if pgvector else ''}")
        yield address
    finally:
        psql(server, f"DROP DATABASE {SCHEMA}_{name} WITH (FORCE)")


@contextmanager
def own_schema(server: str) -> Iterator[None]:
    psql(server, f"CREATE SCHEMA {SCHEMA}")
    try:
        yield
    finally:
        psql(server, f"SET client_min_messages = warning; DROP SCHEMA {SCHEMA} CASCADE")


def baseline_ms(server: str, hidden: Sequence[int] = (128, 64), steps: int = 50) -> float:
    script = (HERE / "row_per_neuron.sql").read_text()
    sizes = f"\\set steps {steps}\n\\set first {hidden[0]}\n\\set second {hidden[1]}\n"
    return float(psql(server, sizes + script).split()[-1])


def numpy(*arguments: object) -> dict[str, float]:
    script = HERE / "numpy_net.py"
    output, _, mb = measure("env", "OPENBLAS_NUM_THREADS=1", sys.executable, script, *arguments)
    return json.loads(output) | {"mb": mb}


def apart(module: str, function: str, *arguments: object) -> Any:
    """Calls a function in another process, since a command's peak memory counts this one's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(call, module, function, *arguments).result()


def call(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(module), function)(*arguments)


@dataclass
class Engine:
    name: str
    db: str
    checkout: Path = HERE.parent

    def command(self, arguments: str) -> list[str]:
        options = ["--db", self.db, "--schema", SCHEMA, "--format", "json"]
        return [str(self.checkout / "sqlgrad"), *options, *arguments.split()]

    def run(self, arguments: str, *more: object) -> tuple[str, float, float]:
        return measure(*self.command(arguments), *more)

    def load(self, name: str, *file: object) -> None:
        self.run(f"load {SCHEMA}.{name} --replace", *file)

    def query(self, statement: str) -> list[dict]:
        return json.loads(self.run("query", statement)[0] or "[]")

    def train(self, source: str, options: str, model: str = "m") -> dict[str, float]:
        """The whole command's seconds and peak MB, and the mean step with its checkpoints."""
        with Backend(self.db) as backend:
            _, seconds, mb = self.run(f"train {model} --from {SCHEMA}.{source} --replace {options}")
        step = self.query(
            f"SELECT sum(elapsed_ms) / sum(steps) AS ms FROM {SCHEMA}.nn_run"
            f" WHERE model = '{model}'"
        )[0]
        return {"seconds": seconds, "mb": mb + backend.peak_mb, "step_ms": step["ms"]}

    def evaluate(self, source: str, model: str = "m") -> dict[str, float]:
        metrics = json.loads(self.run(f"evaluate {model} --from {SCHEMA}.{source}")[0])
        return {row["metric"]: row["value"] for row in metrics}

    def view(self, model: str, source: str) -> str:
        view = f"{SCHEMA}.{model}_scores"
        self.run(f"predict {model} --from {SCHEMA}.{source} --view {view}")
        return view

    def predict(self, model: str) -> str:
        """A query for one image."""
        pixels = ",".join(str(j % 5 / 4) for j in range(784))
        array = f"'{{{pixels}}}'::float8[]" if "://" in self.db else f"'[{pixels}]'::DOUBLE[]"
        return f"SELECT * FROM {SCHEMA}.nn_predict('{model}', {array})"

    def predict_row(self, model: str, source: str) -> str:
        """A query for a source's first row."""
        row = json.dumps(self.query(f"SELECT * FROM {SCHEMA}.{source} LIMIT 1")[0])
        return f"SELECT * FROM {SCHEMA}.nn_predict_row('{model}', '{row}')"

    def tokens_per_second(self, model: str) -> float:
        generate = (
            f"SELECT sum(tokens) AS n FROM {SCHEMA}.nn_generate('{model}', '', 30, 1, 40, 8, 1)"
        )
        return 1000 * self.query(generate)[0]["n"] / self.warm_ms(generate, 5)

    def warm_ms(self, statement: str, times: int) -> float:
        """The median time of a statement on one open connection."""
        jar = self.checkout / "cli/target/sqlgrad.jar"
        command = ["java", "-cp", jar, HERE / "Repeat.java", self.db, SCHEMA, times, statement]
        return float(measure(*command)[0])


class Backend:
    """Watches the private memory of sqlgrad's backend and its workers, on this machine."""

    def __init__(self, db: str) -> None:
        self.db, self.peak_mb, self.over = db, 0.0, threading.Event()
        self.thread = threading.Thread(target=self.watch)

    def __enter__(self) -> "Backend":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.over.set()
        self.thread.join()

    def watch(self) -> None:
        find = f"SELECT pid FROM pg_stat_activity WHERE query ~ '{SCHEMA}[\"]' LIMIT 1"
        pid = ""
        while self.db.startswith("postgres") and not self.over.wait(0.1):
            pid = pid or psql(self.db, find).strip()
            processes = Path("/proc").glob("[0-9]*") if pid else []
            self.peak_mb = max(self.peak_mb, sum(private_mb(each, pid) for each in processes))


def private_mb(process: Path, backend: str) -> float:
    """0 unless the process is that backend, or one of its workers."""
    with suppress(OSError, KeyError):
        title = (process / "cmdline").read_text(errors="replace").rstrip("\0 ")
        if title.startswith("postgres") and backend in (process.name, title.split()[-1]):
            status = dict(
                line.split(":", 1) for line in (process / "status").read_text().splitlines()
            )
            return int(status["RssAnon"].split()[0]) / 1024
    return 0


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(header) - 1), *lines[1:]])


def short(number: float) -> str:
    """Three significant digits."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"
