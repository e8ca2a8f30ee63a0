"""How well probabilities, thresholds, intervals, drift and anomalies do on rows held apart."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.ensemble import IsolationForest

import tables
from tools import SCHEMA, Engine, short, table

ADULT, HOUSING, BIKE, _, _, _, STORES = tables.TUNED
_, _, TELCO, AMAZON = tables.UNTUNED


def load(engine: Engine, folder: Path, **frames: pd.DataFrame) -> None:
    for name, frame in frames.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
        engine.load(name, folder / f"{name}.csv")


def results(engine: Engine, command: str, source: str) -> pd.DataFrame:
    return pd.DataFrame(json.loads(engine.run(f"{command} m --from {SCHEMA}.{source}")[0]))


def calibration_error(truth: pd.Series, chance: np.ndarray) -> float:
    """The mean gap between probability and frequency, over tenths of the probabilities."""
    tenth = pd.Series(chance).rank(method="first").sub(1).mul(10).floordiv(len(chance))
    return pd.Series(np.asarray(truth) - chance).groupby(tenth).mean().abs().mean()


def probabilities(engine: Engine, data: Path, folder: Path) -> str:
    rare = tables.churn(70_000, odds_shift=-3.9)
    cases = [(each, tables.split(data, each)) for each in (ADULT, TELCO, AMAZON)]
    churn = tables.Problem(f"Churn of {rare.churned.mean():.0%} (made up)", "", "churned", "auc")
    rows = []
    for problem, (fit, held) in [*cases, (churn, (rare[:50_000], rare[50_000:]))]:
        positive = fit[problem.target].value_counts().idxmin()
        fit, held = (
            part.assign(**{problem.target: part[problem.target] == positive})
            for part in (fit, held)
        )
        load(engine, folder, fit=fit, held=held)
        engine.train("fit", f"--target {problem.target}")
        at_half = engine.evaluate("held")
        engine.run("train m --resume --threshold f1")
        chosen = engine.evaluate("held")
        ours = results(engine, "predict", "held").sort_values("id")
        model, x = tables.booster(problem, fit, held)
        errors = (
            calibration_error(held[problem.target], ours.iloc[:, -1].to_numpy()),
            calibration_error(held[problem.target], model.predict_proba(x)[:, 1]),
        )
        scores = (each[name] for name in ("recall", "f1") for each in (at_half, chosen))
        rows.append([problem.title, *(f"{e:.4f}" for e in errors), *(f"{s:.3f}" for s in scores)])
    header = ["calibration error", "LightGBM's", "recall at 0.5", "at `f1`", "F1 at 0.5", "at `f1`"]
    return table(["", *header], rows)


def claims(count: int = 25_000) -> pd.DataFrame:
    """Counts with a long tail, of which about half are 0."""
    random = np.random.default_rng(0)
    rows = pd.DataFrame({f"x{k}": random.normal(size=count).round(2) for k in range(3)})
    mean = np.exp(1.2 * rows.x0 + 0.5 * rows.x1.abs() - 0.3)
    return rows.assign(claims=random.poisson(mean * random.gamma(2, 1 / 2, count)))


def intervals(engine: Engine, data: Path, folder: Path) -> str:
    counts = claims()
    cases = [(each, tables.split(data, each)) for each in (BIKE, HOUSING, STORES)]
    skewed = tables.Problem("Skewed counts (made up)", "", "claims", "r2")
    rows = []
    for problem, (fit, held) in [*cases, (skewed, (counts[:20_000], counts[20_000:]))]:
        load(engine, folder, fit=fit, held=held)
        engine.train("fit", f"--target {problem.target} --task regress --interval 0.9")
        scored = results(engine, "predict", "held")
        fifth = pd.qcut(scored.prediction.rank(method="first"), 5, labels=False)
        inside = scored[problem.target].between(scored.prediction_low, scored.prediction_high)
        widths = (scored.prediction_high - scored.prediction_low).groupby(fifth).mean()
        shares = [inside.mean(), *inside.groupby(fifth).mean()]
        rows.append(
            [
                problem.title,
                f"{engine.evaluate('held')['r2']:.3f}",
                *(f"{share:.1%}" for share in shares),
                f"{short(widths[0])} to {short(widths[4])}",
            ]
        )
    return table(["", "R²", "coverage", "lowest fifth", *"234", "highest", "mean width"], rows)


def drift(engine: Engine, _: Path, folder: Path) -> str:
    rows = tables.churn(1_050_000)
    fit, fresh = rows[:50_000], rows[50_000:]
    load(engine, folder, fit=fit)
    engine.train("fit", "--target churned")
    changes = {
        "none": {},
        "`amount` times 100, and every `shop` new": {
            "amount": fresh.amount * 100,
            "shop": "new " + fresh.shop,
        },
        "`x3` up by its deviation, and a fifth of `plan` missing": {
            "x3": fresh.x3 + 1,
            "plan": fresh.plan.mask(fresh.index % 5 == 0),
        },
    }

    def flagged(source: pd.DataFrame) -> str:
        load(engine, folder, held=source)
        output, seconds, _ = engine.run(f"drift m --from {SCHEMA}.held")
        names = [f"`{row['column_name']}`" for row in json.loads(output) if row["drifted"]]
        return f"{', '.join(names) or 'nothing'}, in {short(seconds)} s"

    return table(
        ["change", "flagged in 100 rows", "in a million"],
        (
            [title, flagged(fresh.assign(**columns)[:100]), flagged(fresh.assign(**columns))]
            for title, columns in changes.items()
        ),
    )


def orders(count: int) -> pd.DataFrame:
    """Each column goes with some other."""
    random = np.random.default_rng(0)
    product, city = random.integers(0, 24, count), random.integers(0, 20, count)
    quantity = random.integers(1, 40, count)
    price = (np.geomspace(2, 400, 24)[product] * random.normal(1, 0.03, count)).round(2)
    columns = {
        "product": [f"product {k}" for k in product],
        "price": price,
        "quantity": quantity,
        "kilos": (0.4 * quantity * random.normal(1, 0.04, count)).round(2),
        "total": (price * quantity).round(2),
        "city": [f"city {k}" for k in city],
        "depot": [f"depot {k // 2}" for k in city],
        "distance": (40 * city + random.normal(30, 8, count)).round(),
    }
    return pd.DataFrame(columns)


def spoilt(rows: pd.DataFrame, wild: bool) -> tuple[pd.DataFrame, dict[int, set[str]]]:
    """In each hundredth row, one number is wild, or else two values are from other rows."""
    random, result, planted = np.random.default_rng(1), rows.copy(), {}
    numbers = [name for name in rows.select_dtypes("number") if rows[name].nunique() > 12]
    result[numbers] = result[numbers].astype(float)
    for row in range(0, len(rows), 100):
        names = random.choice(numbers, 1) if wild else random.choice(rows.columns, 2, False)
        planted[row] = set(names)
        for name in names:
            column = rows[name]
            result.loc[row, name] = (
                column.max() + column.std() * random.uniform(3, 30)
                if wild
                else column[column != column[row]].sample(random_state=row).iloc[0]
            )
    return result, planted


def anomaly_rows(engine: Engine, title: str, rows: pd.DataFrame, folder: Path) -> Iterator[list]:
    fresh, rows = rows[1::2], rows[::2].reset_index(drop=True)
    for kind, wild in [("two values swapped in", False), ("one wild value", True)]:
        fit, planted = spoilt(rows, wild)
        truth = fit.index.isin(planted)
        load(engine, folder, fit=fit, held=fresh, odd=fit[truth])
        seconds = engine.train("fit", "--task anomaly")["seconds"]
        scored = results(engine, "predict", "fit").sort_values("id")
        named = results(engine, "explain", "odd").groupby("id")["column"].agg(set)
        found = scored.unusual[truth].to_numpy()
        hits = np.array([bool(a & b) for a, b in zip(named, planted.values())])
        x = pd.get_dummies(fit).fillna(0)
        forest = -IsolationForest(random_state=0).fit(x).score_samples(x)
        yield [
            f"{title}, {kind}",
            f"{metrics.roc_auc_score(truth, scored.anomaly_score):.3f}",
            f"{metrics.roc_auc_score(truth, forest):.3f}",
            f"{found.mean():.0%}",
            f"{results(engine, 'predict', 'held').unusual.mean():.1%}",
            f"{hits[found].mean():.0%}",
            short(seconds),
        ]


def anomalies(engine: Engine, data: Path, folder: Path) -> str:
    def real(name: str) -> pd.DataFrame:
        return pd.read_csv(data / f"tabular/{name}.csv").sample(12_000, random_state=0)

    cases = {"Orders (made up)": orders(12_000), "Diamonds": real("diamonds")}
    cases["California housing"] = real("housing")
    return table(
        ["", "AUC", "isolation forest", "found", "fresh rows unusual", "column named", "seconds"],
        (row for title, rows in cases.items() for row in anomaly_rows(engine, title, rows, folder)),
    )
