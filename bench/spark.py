"""Times Spark: scoring beside MLlib, the cost of a step, and a cluster that loses a worker.

    python3 bench/spark.py [scoring] [memory] [steps] [failure]

The data is made up: 30 numbers and a label that depends on four of them. Prints Markdown.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools import HERE, measure

SQLGRAD = HERE.parent / "sqlgrad"
SPARK = HERE.parent / "spark"
JAVA = ["java", f"@{SPARK}/java.options"]
LOCAL = "spark:local[2]"
SIZES = {"1m": 1_000_000, "10m": 10_000_000}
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
        sqlgrad("b.duckdb", "query", f"COPY ({ROWS.format(count)}) TO '{file}'")
    return file


def import_model() -> None:
    """Trained on a sample in DuckDB."""
    sqlgrad("b.duckdb", f"train m --from {rows('sample', 20_000)} --target label --hidden 64,32")
    sqlgrad("b.duckdb", "export m m.jsonl")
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


def scoring() -> None:
    pom, jars = HERE / "mllib/pom.xml", Path("mllib").resolve()
    measure("mvn", "-q", "-f", pom, "dependency:copy-dependencies", f"-DoutputDirectory={jars}")
    classes = f"{SPARK}/target/jars/*:{SPARK}/target/sqlgrad-spark.jar:{jars}/*"
    mllib = [*JAVA, "-XX:+UseParallelGC", "-Xmx2g", "-cp", classes, HERE / "mllib/Score.java"]
    seconds: dict[str, list[float]] = {"sqlgrad": [], "MLlib": []}
    for size, count in SIZES.items():
        file = rows(size, count)
        seconds["sqlgrad"].append(sqlgrad(LOCAL, f"predict m --from {file} --into s --replace")[1])
        seconds["MLlib"].append(measure(*mllib, file, "by_mllib")[1])
    print("| | 1 million, s | 10 million, s | rows/s between them |\n|---|--:|--:|--:|")
    for name, (small, large) in seconds.items():
        print(f"| {name} | {small:.0f} | {large:.0f} | {9e6 / (large - small):,.0f} |")


def memory() -> None:
    print("| on two workers | s | the driver's peak MB |\n|---|--:|--:|")
    with cluster() as (address, _):
        for size, count in SIZES.items():
            command = f"predict m --from {rows(size, count)} --into s --replace"
            _, seconds, peak = sqlgrad(address, command)
            print(f"| {count:,} rows | {seconds:.0f} | {peak:.0f} |")


def steps() -> None:
    """From the last epoch, when Java has compiled Spark."""
    train = f"train t --from {rows('steps', 64_000)} --target label --hidden 64,32 --validation 0"
    last = "SELECT elapsed_ms / steps AS ms FROM nn_run WHERE model = 't' ORDER BY epoch DESC"
    print("| batch | Spark, ms a step | DuckDB |\n|--:|--:|--:|")
    for batch, epochs in ((512, 2), (16_000, 5)):
        times = []
        for db in (LOCAL, "b.duckdb"):
            sqlgrad(db, f"{train} --batch {batch} --epochs {epochs} --optimizer adam --replace")
            times.append(query(db, last)[0]["ms"])
        print(f"| {batch:,} | {times[0]:.0f} | {times[1]:.0f} |")


def failure() -> None:
    train = f"--from {rows('sample', 20_000)} --target label --batch 2048 --epochs 6"
    with cluster() as (address, workers):
        sqlgrad(address, f"train whole {train}")
        for log in sorted(Path("work").glob("*/*/stderr")):
            print(f"Worker {log.parent.name} ran {log.read_text().count('Finished task')} tasks.")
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
    print(f"With one killed after epoch 2 of 6, {found['n']} weights differ by {found['gap']}.")


def main() -> None:
    parts = {part.__name__: part for part in (scoring, memory, steps, failure)}
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        import_model()
        for name in sys.argv[1:] or parts:
            parts[name]()
            print(flush=True)


if __name__ == "__main__":
    main()
