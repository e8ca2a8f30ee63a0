"""Times the studio's predictions, alone and under load, through its JSON API."""

import http.client
import json
import random
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import SplitResult, urlsplit

from tools import Engine, short, table


def client(address: SplitResult, seconds: float) -> list[float]:
    """The milliseconds of each round trip."""
    connection = http.client.HTTPConnection(address.netloc)
    headers = {"Authorization": "Bearer " + address.fragment.removeprefix("token=")}
    times = []
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        pixels = [round(random.random(), 2) if random.random() < 0.2 else 0 for _ in range(784)]
        body = json.dumps({"input": pixels})
        started = time.perf_counter()
        connection.request("POST", "/api/predict?model=digits", body, headers)
        answer = json.load(connection.getresponse())
        if len(answer.get("rows", [])) != 10:
            raise RuntimeError(answer)
        times.append(1000 * (time.perf_counter() - started))
    return times


def served(engine: Engine) -> list[str]:
    engine.train("t10k", "--target label --steps 10", "digits")
    command = engine.command("serve --port 0")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            alone = client(address, 5)
            with ThreadPoolExecutor(16) as pool:
                answers = sum(map(len, pool.map(client, [address] * 16, [20] * 16)))
        finally:
            server.terminate()
    high = statistics.quantiles(alone, n=20)[-1]
    return [engine.name, short(statistics.median(alone)), short(high), short(answers / 20)]


def compare(engines: list[Engine]) -> str:
    header = ["", "one client: median, ms", "95th percentile", "16 clients: answers a second"]
    return table(header, map(served, engines))
