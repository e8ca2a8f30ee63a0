"""How well default options learn a table, beside LightGBM's defaults on the same rows."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from sklearn import metrics

from tools import Engine, short, table

SEEDS = (1, 2, 3)


@dataclass
class Problem:
    title: str
    file: str
    target: str
    metric: str
    test_file: str = ""
    # LightGBM is given what its user would prepare: no identifiers, and codes marked as categories.
    dropped: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    moment: str = ""


TUNED = [
    Problem(
        "Adult (Becker and Kohavi)", "tabular/adult-train", "income", "auc", "tabular/adult-test"
    ),
    Problem("California housing (Pace and Barry)", "tabular/housing", "median_house_value", "r2"),
    Problem("Bike sharing (Fanaee-T and Gama)", "tabular/bike", "cnt", "r2", moment="at"),
    Problem("Letters (Frey and Slate)", "tabular/letter", "letter", "accuracy"),
    Problem("White wine (Cortez et al.)", "tabular/winequality-white", "quality", "r2"),
    Problem(
        "Titanic (Kaggle)",
        "tabular/titanic",
        "Survived",
        "auc",
        dropped=("PassengerId", "Name", "Ticket"),
    ),
    Problem("400 stores (made up)", "", "sales", "r2", codes=("store_id",), moment="day"),
]
UNTUNED = [
    Problem("Diamonds (ggplot2)", "tabular/diamonds", "price", "r2"),
    Problem(
        "King County house sales (Kaggle)", "tabular/king-county", "price", "r2", dropped=("id",)
    ),
    Problem("Telco churn (IBM)", "tabular/telco", "Churn", "auc", dropped=("customerID",)),
    Problem("Amazon employee access (Kaggle)", "tabular/amazon-access", "ACTION", "auc"),
]
TEXT = Problem(
    "Banking77 (Casanueva et al.)",
    "text/banking77-train",
    "category",
    "accuracy",
    "text/banking77-test",
)


def stores(count: int = 400, days: int = 150) -> pd.DataFrame:
    """Daily sales that depend on the store, the weekday, the season and a promotion."""
    random = np.random.default_rng(0)
    ids = random.choice(9000, count, replace=False) + 1000
    size = random.lognormal(2.5, 0.8, count)
    day, store = np.divmod(np.arange(days * count), count)
    promotion = (random.random(len(day)) < 0.2).astype(int)
    weekday = np.array([0.8, 0.85, 0.9, 1, 1.2, 1.5, 0.7])[day % 7]
    mean = size[store] * weekday * (1 + 0.3 * promotion) * (1 + 0.2 * np.sin(day / 58))
    rows = {
        "store_id": ids[store],
        "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D"),
        "promotion": promotion,
        "sales": random.poisson(mean * random.gamma(20, 1 / 20, len(day))),
    }
    return pd.DataFrame(rows).sample(frac=1, random_state=0, ignore_index=True)


def churn(count: int, odds_shift: float = 0) -> pd.DataFrame:
    """Customers whose leaving depends on numbers, two small categories and one of 3,000 values."""
    random = np.random.default_rng(0)
    rows = pd.DataFrame({f"x{k}": random.normal(size=count).round(3) for k in range(6)})
    rows["age"] = random.integers(18, 90, count)
    rows["amount"] = random.lognormal(4, 1, count).round(2)
    odds = rows.x0 * rows.x1 + np.sin(2 * rows.x2) + (rows.age - 50) / 30 + np.log(rows.amount) - 5
    for name, values in [("plan", 4), ("region", 30), ("shop", 3000)]:
        drawn = random.integers(0, values, count)
        rows[name] = [f"{name}{value}" for value in drawn]
        odds += 0.6 * random.normal(size=values)[drawn]
    return rows.assign(churned=random.random(count) < 1 / (1 + np.exp(-odds - odds_shift)))


def split(data: Path, problem: Problem) -> tuple[pd.DataFrame, pd.DataFrame]:
    def read(file: str) -> pd.DataFrame:
        return pd.read_csv(data / f"{file}.csv", sep=None, engine="python", skipinitialspace=True)

    rows = read(problem.file) if problem.file else stores()
    if problem.test_file:
        return rows, read(problem.test_file)
    held = rows.index % 5 == 4
    return rows[~held], rows[held]


def booster(
    problem: Problem, fit: pd.DataFrame, held: pd.DataFrame
) -> tuple[lightgbm.LGBMModel, pd.DataFrame]:
    """LightGBM's model, and the held rows as it takes them."""
    x = pd.concat([fit, held], ignore_index=True).drop(columns=[problem.target, *problem.dropped])
    if problem.moment:
        at = pd.to_datetime(x.pop(problem.moment))
        x = x.assign(
            moment=at.astype(int), season=at.dt.dayofyear, weekday=at.dt.weekday, hour=at.dt.hour
        )
    x = x.astype(dict.fromkeys([*x.select_dtypes(exclude="number"), *problem.codes], "category"))
    kind = lightgbm.LGBMRegressor if problem.metric == "r2" else lightgbm.LGBMClassifier
    return kind(verbose=-1).fit(x[: len(fit)], fit[problem.target]), x[len(fit) :]


def boosted(problem: Problem, fit: pd.DataFrame, held: pd.DataFrame) -> float:
    """LightGBM's score. Its defaults draw nothing at random, so it runs once."""
    (model, x), y = booster(problem, fit, held), held[problem.target]
    if problem.metric == "auc":
        return metrics.roc_auc_score(y, model.predict_proba(x)[:, 1])
    return model.score(x, y)


def prepare(name: str, data: Path, folder: Path) -> tuple[float, float]:
    """Writes fit.csv and held.csv, and gives LightGBM's seconds and score on them."""
    if name in ("adult", "housing"):
        problem = next(each for each in TUNED if name in each.file)
        parts = split(data, problem)
    else:
        problem, rows = Problem("", "", "churned", "auc"), churn(1_020_000)
        parts = rows[: 1_000_000 if name == "churn" else 100_000], rows[1_000_000:]
    write(parts, folder)
    started = time.perf_counter()
    score = boosted(problem, *parts)
    return time.perf_counter() - started, score


def write(parts: tuple[pd.DataFrame, pd.DataFrame], folder: Path) -> None:
    for name, part in zip(("fit", "held"), parts, strict=True):
        part.to_csv(folder / f"{name}.csv", index=False)


def learnt(
    engine: Engine, problem: Problem, parts: tuple[pd.DataFrame, pd.DataFrame], folder: Path
) -> tuple[float, float]:
    """sqlgrad's mean score over the seeds, and its median seconds to train."""
    write(parts, folder)
    for name in ("fit", "held"):
        engine.load(name, folder / f"{name}.csv")
    options = f"--target {problem.target}" + (" --task regress" if problem.metric == "r2" else "")
    scores, seconds = [], []
    for seed in SEEDS:
        seconds.append(engine.train("fit", f"{options} --seed {seed}")["seconds"])
        scores.append(engine.evaluate("held")[problem.metric])
    return statistics.mean(scores), statistics.median(seconds)


def compare(engine: Engine, data: Path, folder: Path, problems: list[Problem]) -> str:
    rows, pairs = [], []
    for problem in problems:
        parts = split(data, problem)
        ours, seconds = learnt(engine, problem, parts, folder)
        theirs = "–"
        if problem is not TEXT:
            pairs.append((ours, boosted(problem, *parts)))
            theirs = f"{pairs[-1][1]:.3f}"
        rows.append([problem.title, problem.metric, f"{ours:.3f}", theirs, short(seconds)])
    means = [f"{statistics.mean(scores):.3f}" for scores in zip(*pairs, strict=True)]
    rows.append(["mean, where both run", "", *means, ""])
    return table(["", "metric", "sqlgrad", "LightGBM", "seconds to train"], rows)


def tuned(engine: Engine, data: Path, folder: Path) -> str:
    return compare(engine, data, folder, [*TUNED, TEXT])


def untuned(engine: Engine, data: Path, folder: Path) -> str:
    return compare(engine, data, folder, UNTUNED)
