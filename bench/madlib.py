"""Apache MADlib's multilayer perceptron, on the MNIST that a server holds."""

import time

from tools import SCHEMA, psql

STEPS = 938
SGD = "learning_rate_init=0.05, momentum=0, nesterov=false"
# Of nine recipes with SGD, momentum or Adam, the one that came nearest to sqlgrad's accuracy.
RECIPE = "learning_rate_init=0.02, momentum=0.9, learning_rate_policy=exp, gamma=0.6"
EPOCHS = 4


def seconds(server: str, script: str) -> float:
    started = time.perf_counter()
    psql(server, f"SET client_min_messages = error; SET search_path = {SCHEMA}; {script}")
    return time.perf_counter() - started


def train(server: str, recipe: str, epochs: int) -> float:
    return seconds(
        server,
        f"""DROP TABLE IF EXISTS net, net_summary, net_standardization;
        SELECT madlib.mlp_classification('packed', 'net', 'independent_varname',
          'dependent_varname', ARRAY[128, 64],
          '{recipe}, n_iterations={epochs}, n_epochs=1, batch_size=64, tolerance=0', 'relu')""",
    )


def figures(server: str) -> dict[str, float]:
    pack = """SELECT madlib.minibatch_preprocessor('train', 'packed', 'label', 'pixels',
        NULL, NULL, TRUE)"""  # The last says that the label is a class.
    packing = seconds(server, pack)
    # The difference leaves out what a call spends before and after its steps.
    step_ms = 1000 * (train(server, SGD, 3) - train(server, SGD, 1)) / (2 * STEPS)
    training = packing + train(server, RECIPE, EPOCHS)
    scoring = seconds(
        server, "SELECT madlib.mlp_predict('net', 't10k', 'id', 'scored', 'response')"
    )
    right = f"""SELECT avg((estimated_label = label)::integer)
        FROM {SCHEMA}.scored JOIN {SCHEMA}.t10k USING (id)"""
    return {
        "step_ms": step_ms,
        "seconds": training,
        "accuracy": float(psql(server, right)),
        "rows_per_second": 10_000 / scoring,
    }
