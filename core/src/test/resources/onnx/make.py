"""Writes the models in this folder, and what their own frameworks answer for some made-up rows.

python3 make.py    # with pytorch, onnx, onnxscript, scikit-learn, skl2onnx and pandas
"""

import json
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import torch
from skl2onnx import to_onnx
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from torch import nn

HERE = Path(__file__).parent
SHOWN = 12
COLUMNS = ["a", "b", "c", "d"]

torch.manual_seed(1)
PLAIN = np.random.default_rng(1).normal(size=(400, 4)).astype("f4")
# As columns really are: a density, a year, a price and a count.
RAW = (PLAIN * [0.002, 3, 900_000, 5] + [0.997, 2019, 3_000_000, 20]).astype("f4")
QUANTITY = PLAIN[:, 0] - PLAIN[:, 1] * PLAIN[:, 2] + 0.5 * PLAIN[:, 3]
THREE, TWO = PLAIN[:, :3].argmax(1), (QUANTITY > 0).astype(int)
expected = {}


def keep(name: str, rows: np.ndarray, outputs: np.ndarray, **more: list) -> None:
    rows = [[None if np.isnan(x) else x for x in row] for row in rows[:SHOWN].tolist()]
    expected[name] = {"rows": rows, "outputs": outputs[:SHOWN].reshape(SHOWN, -1).tolist()} | more


def from_torch(name: str, layers: list[nn.Module], target: np.ndarray, **options: object) -> None:
    model, rows = nn.Sequential(*layers), torch.tensor(PLAIN)
    if isinstance(layers[0], nn.Flatten):
        rows = rows.reshape(-1, 2, 2)
    ends = isinstance(layers[-1], nn.Sigmoid | nn.Softmax | nn.LogSoftmax)
    body = model[:-1] if ends else model
    optimizer = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(100):
        optimizer.zero_grad()
        if target is THREE:
            loss = nn.functional.cross_entropy(body(rows), torch.tensor(target))
        elif target is TWO:
            loss = nn.BCEWithLogitsLoss()(body(rows)[:, 0], torch.tensor(target).float())
        else:
            loss = nn.functional.mse_loss(body(rows)[:, 0], torch.tensor(target))
        loss.backward()
        optimizer.step()
    model.eval()
    path = HERE / f"{name}.onnx"
    torch.onnx.export(model, (rows[:2],), path, **options)
    # The newer exporter notes where in its own source each node came from.
    written = onnx.load(path, load_external_data=False)
    for node in written.graph.node:
        del node.metadata_props[:]
    path.write_bytes(written.SerializeToString())
    with torch.no_grad():
        output = body(rows)
        if target is TWO:
            output = torch.cat([torch.zeros_like(output), output], 1)
        hidden = body[: -2 if isinstance(layers[-1], Bounded) else -1](rows)[:SHOWN].tolist()
        keep(
            name,
            PLAIN,
            (output if target is QUANTITY else output.softmax(1)).numpy(),
            hidden=hidden,
        )


def from_sklearn(
    name: str, steps: list, rows: object, target: np.ndarray, **options: object
) -> None:
    model = make_pipeline(*steps).fit(rows.astype("f8"), target)
    for part in (model[0], *getattr(model[0], "named_transformers_", {}).values(), *model[1:]):
        if isinstance(part, StandardScaler):
            part.mean_ = part.mean_.astype("f4").astype("f8")  # The file holds no more of it.
    (HERE / f"{name}.onnx").write_bytes(to_onnx(model, rows[:1], **options).SerializeToString())
    if target is QUANTITY:
        keep(name, np.asarray(rows), model.predict(rows.astype("f8")))
    else:
        labels = [str(label) for label in model.classes_]
        keep(name, np.asarray(rows), model.predict_proba(rows.astype("f8")), labels=labels)


def stack(activations: list[nn.Module], outputs: int) -> list[nn.Module]:
    dense = [nn.Linear(6 if k else 4, 6) for k in range(len(activations))]
    return [
        *(layer for pair in zip(dense, activations, strict=True) for layer in pair),
        nn.Linear(6, outputs),
    ]


class Bounded(nn.Module):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.sigmoid(x) * 8 - 4


def smooth() -> list[nn.Module]:
    return stack([nn.GELU(), nn.SiLU(), nn.GELU("tanh")], 1)


OLD, NEW = {"dynamo": False}, {"dynamo": True, "external_data": False}
from_torch("torch_relu", [nn.Flatten(), *stack([nn.ReLU(), nn.Tanh()], 3)], THREE, **OLD)
from_torch(
    "torch_batch_norm",
    [
        *(nn.BatchNorm1d(4), nn.Linear(4, 24, bias=False), nn.BatchNorm1d(24), nn.LeakyReLU(0.2)),
        *(nn.Dropout(0.1), nn.BatchNorm1d(24), nn.Linear(24, 16), nn.Sigmoid()),
        *(nn.Linear(16, 1), nn.Sigmoid()),
    ],
    TWO,
    dynamo=True,
    external_data=True,
    dynamic_shapes=({0: "batch"},),
)
from_torch("torch_smooth", smooth(), QUANTITY, **NEW, opset_version=20)
from_torch("torch_smooth_18", smooth(), QUANTITY, **NEW, opset_version=18)
from_torch("torch_smooth_14", smooth(), QUANTITY, **OLD, opset_version=14)
others = [nn.ELU(), nn.Softplus(), nn.SELU(), nn.PReLU(6)]
from_torch("torch_others", [*stack(others, 3), nn.LogSoftmax(1)], THREE, **OLD)
others = [nn.PReLU(), nn.Softplus(), nn.ELU(), nn.SELU()]
from_torch("torch_others_new", [*stack(others, 3), nn.Softmax(1)], THREE, **NEW)
from_torch("torch_bounded", [*stack([nn.ReLU()], 1), Bounded()], QUANTITY, **OLD)
torch.onnx.export(nn.Conv1d(1, 1, 2), (torch.ones(1, 1, 4),), HERE / "convolution.onnx", **OLD)

NAMES = np.array(["low", "middle", "high"])
SMALL = {"hidden_layer_sizes": (6,), "solver": "lbfgs", "alpha": 1, "random_state": 1}
gaps = RAW.copy()
gaps[::5, 1] = np.nan
by_name = ColumnTransformer([("numbers", StandardScaler(), COLUMNS[::-1])])
from_sklearn("sklearn_mlp", [StandardScaler(), MLPClassifier(**SMALL)], RAW, NAMES[THREE])
from_sklearn(
    "sklearn_binary", [MLPClassifier(**SMALL)], PLAIN, 2 * TWO + 3, options={"zipmap": False}
)
from_sklearn(
    "sklearn_regressor", [MinMaxScaler(), MLPRegressor(activation="tanh", **SMALL)], PLAIN, QUANTITY
)
from_sklearn(
    "sklearn_logistic", [SimpleImputer(), StandardScaler(), LogisticRegression()], gaps, TWO == 1
)
from_sklearn(
    "sklearn_columns", [by_name, LogisticRegression()], pd.DataFrame(RAW, columns=COLUMNS), THREE
)
from_sklearn(
    "sklearn_linear", [LinearRegression()], PLAIN * np.float32([1e-4, 1, 1e9, 1]), QUANTITY
)

lines = [f"{json.dumps(name)}: {json.dumps(answers)}" for name, answers in expected.items()]
(HERE / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
