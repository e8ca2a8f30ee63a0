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
            runs = [
                pool.submit(client, options.port, options.model, seconds) for _ in range(clients)
            ]
        times = [ms for run in runs for ms in run.result()[0]]
        errors = sum(run.result()[1] for run in runs)
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{clients} at once: {len(times) / seconds:.0f} a second, {errors} errors")
        print(f"  median {median:.1f} ms, 95% within {high:.1f} ms")


if __name__ == "__main__":
    main()
