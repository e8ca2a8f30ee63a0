"""Runs sqlgrad and its peers, and measures their time and memory."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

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


def baseline_ms(server: str, hidden: Sequence[int] = (128, 64), steps: int = 50) -> float:
    script = (HERE / "row_per_neuron.sql").read_text()
    sizes = f"\\set steps {steps}\n\\set first {hidden[0]}\n\\set second {hidden[1]}\n"
    return float(psql(server, sizes + script).split()[-1])


def numpy(*arguments: object) -> dict[str, float]:
    script = HERE / "numpy_net.py"
    output, _, mb = measure("env", "OPENBLAS_NUM_THREADS=1", sys.executable, script, *arguments)
    return json.loads(output) | {"mb": mb}


@dataclass
class Engine:
    name: str
    db: str

    def run(self, arguments: str, *more: object) -> tuple[str, float, float]:
        options = ["--db", self.db, "--schema", SCHEMA, "--format", "json"]
        return measure(HERE.parent / "sqlgrad", *options, *arguments.split(), *more)

    def query(self, statement: str) -> list[dict]:
        return json.loads(self.run("query", statement)[0] or "[]")

    def train(self, source: str, options: str, model: str = "m") -> dict[str, float]:
        """The whole command's seconds and peak MB, and the mean step with its checkpoints."""
        with Backend(self.db) as backend:
            _, seconds, mb = self.run(f"train {model} --from {SCHEMA}.{source} --replace {options}")
        step = self.query(
            f"SELECT sum(elapsed_ms) / sum(steps) AS step_ms, sum(examples) AS examples,"
            f" sum(elapsed_ms) AS ms FROM {SCHEMA}.nn_run WHERE model = '{model}'"
        )[0]
        return {
            "seconds": seconds,
            "mb": mb + backend.peak_mb,
            "step_ms": step["step_ms"],
            "per_second": 1000 * step["examples"] / step["ms"],
        }

    def evaluate(self, source: str, model: str = "m") -> dict[str, float]:
        metrics = json.loads(self.run(f"evaluate {model} --from {SCHEMA}.{source}")[0])
        return {row["metric"]: row["value"] for row in metrics}

    def warm_ms(self, statement: str, times: int) -> float:
        """The median time of a statement on one open connection."""
        jar = HERE.parent / "cli/target/sqlgrad.jar"
        command = ["java", "-cp", jar, HERE / "Repeat.java", self.db, SCHEMA, times, statement]
        return float(measure(*command)[0])


class Backend:
    """Watches the private memory of sqlgrad's PostgreSQL backend, if that is on this machine."""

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
        while "://" in self.db and not self.over.wait(0.1):
            pid = pid or psql(self.db, find).strip()
            with suppress(OSError, KeyError):
                lines = Path("/proc", pid, "status").read_text().splitlines()
                status = dict(line.split(":", 1) for line in lines)
                if status["Name"].strip() == "postgres":
                    self.peak_mb = max(self.peak_mb, int(status["RssAnon"].split()[0]) / 1024)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(header) - 1), *lines[1:]])


def short(number: float) -> str:
    """Three significant digits."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"
