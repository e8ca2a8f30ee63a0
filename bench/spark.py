"""Times Spark: scoring beside MLlib, the cost of a step, and a cluster that loses a worker.

The data is made up: 30 numbers and a label that depends on four of them. Files go to the current
folder.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tools import HERE, measure, short, table

SQLGRAD = HERE.parent / "sqlgrad"
SPARK = HERE.parent / "spark"
JAVA = ["java", f"@{SPARK}/java.options"]
LOCAL = "spark:local[2]"
DUCKDB = "beside_spark.duckdb"
SIZES = {"1m": 1_000_000, "10m": 10_000_000}
BATCHES = (512, 16_000)
ROWS = """
    SELECT i AS id, v, (v[1] * v[2] + v[3] - v[4] > 0)::INTEGER AS label
    FROM (SELECT i, [(hash(i * 30 + j) / 2 ** 63 - 1)::FLOAT FOR j IN range(30)] AS v
          FROM range({}) AS ids (i))
"""


def sqlgrad(db: str, arguments: str, *more: str) -> tuple[str, float, float]:
    return measure(SQLGRAD, "--db", db, "--format", "json", *arguments.split(), *more)


def query(db: str, statement: str) -> list[dict]:
    return json.loads(sqlgrad(db, "query", statement)[0])


def rows(name: str, count: int) -> str:
    file = f"{name}.parquet"
    if not Path(file).exists():
        sqlgrad(DUCKDB, "query", f"COPY ({ROWS.format(count)}) TO '{file}'")
    return file


@cache
def import_model() -> None:
    """Trained on a sample in DuckDB."""
    sqlgrad(DUCKDB, f"train m --from {rows('sample', 20_000)} --target label --hidden 64,32")
    sqlgrad(DUCKDB, "export m m.jsonl")
    sqlgrad(LOCAL, "import m.jsonl")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def daemon(role: str, page: int, *arguments: object) -> subprocess.Popen:
    command = ["-cp", f"{SPARK}/target/jars/*", f"org.apache.spark.deploy.{role}"]
    options = ["--host", "127.0.0.1", "--webui-port", page, *arguments]
    environment = {**os.environ, "SPARK_HOME": os.getcwd(), "SPARK_SCALA_VERSION": "2.13"}
    return subprocess.Popen(
        [*JAVA, *command, *map(str, options)],
        env=environment,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def workers_of(page: int) -> int:
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:{page}/json/") as answer:
            return json.load(answer)["aliveworkers"]
    except OSError:
        return 0


@contextmanager
def cluster() -> Iterator[tuple[str, list[subprocess.Popen]]]:
    """A standalone master and two workers of one core, with nothing but Spark's own jars."""
    if not Path("jars").exists():
        Path("jars").symlink_to(SPARK / "target/jars")
    port, page = free_port(), free_port()
    address = f"spark://127.0.0.1:{port}"
    master = daemon("master.Master", page, "--port", port)
    workers = [daemon("worker.Worker", free_port(), "--cores", 1, address) for _ in range(2)]
    try:
        while workers_of(page) < 2:
            time.sleep(1)
        yield address, workers
    finally:
        for process in (*workers, master):
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def predict(db: str, size: str) -> tuple[float, float]:
    """The command's seconds and peak MB."""
    import_model()
    return sqlgrad(db, f"predict m --from {rows(size, SIZES[size])} --into s --replace")[1:]


@cache
def locally() -> list[tuple[float, float]]:
    return [predict(LOCAL, size) for size in SIZES]


def scoring() -> str:
    runs = {"sqlgrad on `local[2]`": locally()}
    pom, jars = HERE / "mllib/pom.xml", Path("mllib").resolve()
    measure("mvn", "-q", "-f", pom, "dependency:copy-dependencies", f"-DoutputDirectory={jars}")
    classes = f"{SPARK}/target/jars/*:{SPARK}/target/sqlgrad-spark.jar:{jars}/*"
    mllib = [*JAVA, "-XX:+UseParallelGC", "-Xmx2g", "-cp", classes, HERE / "mllib/Score.java"]
    runs["MLlib"] = [measure(*mllib, rows(*size), "by_mllib")[1:] for size in SIZES.items()]
    with cluster() as (address, _):
        runs["sqlgrad on two workers of one core"] = [predict(address, size) for size in SIZES]
    runs["sqlgrad on DuckDB"] = [predict(DUCKDB, size) for size in SIZES]
    return table(
        ["", "1 million rows", "10 million rows", "rows/s between the two"],
        (
            [name, *(f"{short(s)} s, {short(mb)} MB" for s, mb in sizes), short(1 / row_s(sizes))]
            for name, sizes in runs.items()
        ),
    )


def row_s(sizes: list[tuple[float, float]]) -> float:
    return (sizes[1][0] - sizes[0][0]) / (SIZES["10m"] - SIZES["1m"])


@cache
def step_ms(db: str, batch: int) -> float:
    """From the last epoch, when Java has compiled Spark."""
    train = f"train t --from {rows('steps', 64_000)} --target label --hidden 64,32 --validation 0"
    epochs = 2 if batch == min(BATCHES) else 5
    sqlgrad(db, f"{train} --batch {batch} --epochs {epochs} --optimizer adam --replace")
    last = "SELECT elapsed_ms / steps AS ms FROM nn_run WHERE model = 't' ORDER BY epoch DESC"
    return query(db, last)[0]["ms"]


def steps() -> str:
    return table(
        ["batch", "Spark, ms", "DuckDB, ms"],
        ([f"{n:,}", *(short(step_ms(db, n)) for db in (LOCAL, DUCKDB))] for n in BATCHES),
    )


def predicted() -> str:
    """A fixed cost, and a cost for each row that the cores share. Two cores were measured."""
    small, large = (step_ms(LOCAL, batch) / 1000 for batch in BATCHES)
    step_row = (large - small) / (BATCHES[1] - BATCHES[0])
    step_fixed = small - BATCHES[0] * step_row
    start = locally()[0][0] - SIZES["1m"] * row_s(locally())
    batch, lines = 262_144, []
    for workers in (1, 10, 100):
        share = 2 / (4 * workers)
        step = step_fixed + batch * step_row * share
        minutes = (start + 1e9 * row_s(locally()) * share) / 60, 1e9 / batch * step / 60
        lines.append([str(workers), short(minutes[0]), short(step), short(minutes[1])])
    return table(["workers", "scoring, minutes", "a step, seconds", "an epoch, minutes"], lines)


def failure() -> str:
    train = f"--from {rows('sample', 20_000)} --target label --batch 2048 --epochs 6"
    with cluster() as (address, workers):
        sqlgrad(address, f"train whole {train}")
        logs = sorted(max(Path("work").glob("app-*")).glob("*/stderr"))
        tasks = " and ".join(str(log.read_text().count("Finished task")) for log in logs)
        command = [SQLGRAD, "--db", address, "train", "bereft", *train.split()]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            for line in run.stderr or ():
                sys.stderr.buffer.write(line)
                if line.startswith(b"epoch 2/"):
                    os.killpg(workers[0].pid, signal.SIGKILL)
    gap = """
        SELECT count(*) AS n, max(abs(a.value - b.value)) AS gap
        FROM nn_weight AS a JOIN nn_weight AS b USING (tensor, i, j)
        WHERE a.model = 'whole' AND b.model = 'bereft'
    """
    found = query(LOCAL, gap)[0]
    return table(
        ["each worker's tasks in a whole run", "weights", "greatest difference after the loss"],
        [[tasks, f"{found['n']:,}", f"{found['gap']:.1e}"]],
    )
