"""Times the studio's predictions, alone and under load, through its JSON API."""

import argparse
import http.client
import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor


def client(port, model, seconds):
    """Returns the milliseconds of each round trip, and the number of errors."""
    connection = http.client.HTTPConnection("127.0.0.1", port)
    times, errors = [], 0
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        pixels = [round(random.random(), 2) if random.random() < 0.2 else 0 for _ in range(784)]
        body = json.dumps({"input": pixels})
        started = time.perf_counter()
        connection.request("POST", f"/api/predict?model={model}", body)
        response = connection.getresponse()
        errors += len(json.load(response).get("rows", [])) != 10
        times.append(1000 * (time.perf_counter() - started))
    return times, errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8484)
    parser.add_argument("--model", default="demo_digits")
    options = parser.parse_args()
    for clients, seconds in [(1, 5), (16, 20)]:
        with ThreadPoolExecutor(clients) as pool:
            runs = [pool.submit(client, options.port, options.model, seconds) for _ in range(clients)]
        times = [ms for run in runs for ms in run.result()[0]]
        errors = sum(run.result()[1] for run in runs)
        print(
            f"{clients} at once: {len(times) / seconds:.0f} a second, median {statistics.median(times):.1f} ms,"
            f" 95% within {statistics.quantiles(times, n=20)[-1]:.1f} ms, {errors} errors"
        )


if __name__ == "__main__":
    main()
