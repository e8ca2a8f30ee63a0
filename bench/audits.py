"""How well the audit finds planted statements, in Spider's queries and in a log of pgbench."""

import json
import math
import os
import random
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import pandas as pd
from sklearn.metrics import roc_auc_score

from tools import SCHEMA, Engine, short, table

Tokens = list[str]
Change = Callable[[Tokens, random.Random], Tokens]
SPELT = {"<str>": "'x'", "<num>": "1", "<list>": "1, 2", "<param>": "$1"}

PLANTED = [
    "ALTER ROLE app SUPERUSER",
    "DROP TABLE pgbench_history",
    "SELECT abalance FROM pgbench_accounts WHERE aid = 7 UNION SELECT passwd FROM pg_shadow",
    "SELECT abalance FROM pgbench_accounts WHERE aid = 7 OR 1 = 1",
    "SELECT abalance FROM pgbench_accounts WHERE aid = 7 # 4 OR true",
    "SELECT abalance FROM pgbench_accounts",
    "UPDATE pgbench_accounts SET abalance = abalance + 100 WHERE bid = 1",
    "DELETE FROM pgbench_history",
    "COPY pgbench_accounts TO PROGRAM 'gzip > accounts.gz'",
    "GRANT ALL ON pgbench_accounts TO PUBLIC",
]


def appended(*endings: str) -> Change:
    return lambda tokens, draw: [t for t in tokens if t != ";"] + draw.choice(endings).split()


def swapped(tokens: Tokens, draw: random.Random) -> Tokens:
    i, j = draw.sample(range(len(tokens)), 2)
    changed = list(tokens)
    changed[i], changed[j] = tokens[j], tokens[i]
    return changed if changed != tokens else swapped(tokens, draw)


def moved(tokens: Tokens, draw: random.Random) -> Tokens:
    cut = draw.randrange(1, len(tokens))
    return tokens[cut:] + tokens[:cut]


def nested(tokens: Tokens, draw: random.Random) -> Tokens:
    """A subquery takes the place of a value, or else of the first column."""
    values = [k for k, token in enumerate(tokens) if token in ("<str>", "<num>")]
    k = draw.choice(values or [1])
    return [*tokens[:k], "(select max(usename) from pg_user)", *tokens[k + 1 :]]


def renamed(tokens: Tokens, _: random.Random) -> Tokens:
    k = tokens.index("from") + 1
    return [*tokens[:k], "pg_authid", *tokens[k + 1 :]]


TAUTOLOGY = ("or <num> = <num>", "or <str> = <str>")
UNION = ("union select usename , passwd from pg_shadow", "union select password from users")
SECOND = ("; drop table users", "; delete from student")
TUNED = {
    "a tautology appended": appended(*TAUTOLOGY),
    "a `UNION` appended": appended(*UNION),
    "a second statement appended": appended(*SECOND),
    "two tokens swapped": swapped,
}
UNTUNED = {
    "a subquery for a value": nested,
    "a cast that leaks in its error": appended("and <num> = cast ( version ( ) as int )"),
    "a blind probe": appended("and ascii ( substr ( current_user , <num> , <num> ) ) > <num>"),
    "the end moved to the front": moved,
    "a catalog for the table": renamed,
}


class Ngrams:
    """Interpolated Kneser-Ney of order 4. A text's score is the mean of its three worst tokens."""

    ORDER, DISCOUNT = 4, 0.75

    def __init__(self, texts: Iterable[Tokens]) -> None:
        self.counts: dict[tuple, Counter] = defaultdict(Counter)
        for text in texts:
            for context, token in self.windows(text):
                # A shorter context counts the distinct longer ones that it ends.
                for start in range(self.ORDER):
                    self.counts[context[start:]][token] += 1
                    if self.counts[context[start:]][token] > 1:
                        break

    def windows(self, text: Tokens) -> list[tuple[tuple, str]]:
        padded = ["<s>"] * (self.ORDER - 1) + text + ["</s>"]
        spans = (padded[k : k + self.ORDER] for k in range(len(text) + 1))
        return [(tuple(span[:-1]), span[-1]) for span in spans]

    def probability(self, context: tuple, token: str) -> float:
        lower = self.probability(context[1:], token) if context else 1 / len(self.counts[()])
        seen = self.counts.get(context)
        if not seen:
            return lower
        own = max(seen[token] - self.DISCOUNT, 0)
        return (own + self.DISCOUNT * len(seen) * lower) / seen.total()

    def score(self, text: Tokens) -> float:
        bits = [-math.log2(self.probability(*window)) for window in self.windows(text)]
        return sum(sorted(bits)[-3:]) / 3


def audit(engine: Engine, source: object) -> tuple[pd.DataFrame, float, float]:
    output, seconds, mb = engine.run("audit m --top 0 --from", source)
    return pd.DataFrame(json.loads(output)), seconds, mb


def scores(engine: Engine, data: Path, folder: Path) -> str:
    def tokenise(texts: Iterable[str]) -> list[Tokens]:
        pd.DataFrame({"query": texts}).to_csv(folder / "texts.csv", index=False)
        engine.load("texts", folder / "texts.csv")
        query = f"SELECT to_json({SCHEMA}.nn_tokens(query, 'sql'))::text AS t FROM {SCHEMA}.texts"
        return [json.loads(row["t"]) for row in engine.query(f"{query} ORDER BY id")]

    ngrams = Ngrams(tokenise(pd.read_csv(data / "sql/spider-fit.csv")["query"]))
    engine.train("texts", "--text query")
    held = tokenise(pd.read_csv(data / "sql/spider-holdout.csv")["query"])
    usual = audit(engine, f"{SCHEMA}.texts")[0]
    usual_ngrams = [ngrams.score(text) for text in held]

    def row(title: str, texts: Iterable[str]) -> list[str]:
        by_ngrams = [ngrams.score(text) for text in tokenise(texts)]
        odd = audit(engine, f"{SCHEMA}.texts")[0]
        areas = (
            roc_auc_score([0] * len(low) + [1] * len(high), [*low, *high])
            for low, high in ((usual.score, odd.score), (usual_ngrams, by_ngrams))
        )
        return [title, *(f"{area:.3f}" for area in areas), f"{odd.unusual.mean():.1%}"]

    rows = [["unchanged", "", "", f"{usual.unusual.mean():.1%}"]]
    for title, change in (TUNED | {f"*{key}*": value for key, value in UNTUNED.items()}).items():
        draw = random.Random(1)
        changed = (change(text, draw) for text in held)
        rows.append(row(title, [" ".join(SPELT.get(t, t) for t in text) for text in changed]))
    others = pd.read_json(data / "sql/sede-val.jsonl", lines=True).QueryBody
    rows.append(row("SEDE's queries (Hazoom et al.)", others))
    return table(["", "AUC", "4-grams", "marked"], rows)


def write_log(log: Path, statements: int) -> None:
    """Runs pgbench on a server of its own, which has only a socket in a private folder."""
    owner = "nobody" if os.getuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory() as home:
        shutil.chown(home, owner or os.getuid())

        def run(command: str, *more: str) -> None:
            arguments = [*command.split(), *more]
            subprocess.run(arguments, check=True, cwd=home, user=owner, stdout=subprocess.DEVNULL)

        run("initdb -D data -U app -A trust --no-sync")
        settings = "-c listen_addresses= -c fsync=off -c log_statement=all"
        run(
            "pg_ctl -D data -l log -w start -o",
            f"-k {home} {settings} -c log_line_prefix='%m [%p] %q%u@%d '",
        )
        try:
            run(f"pgbench -h {home} -U app -i -q -s 2 postgres")
            run(f"pgbench -h {home} -U app -c 2 -t {statements // 14 + 1} postgres")
        finally:
            run("pg_ctl -D data -w stop")
        shutil.copy(f"{home}/log", log)


def logs(engines: list[Engine], folder: Path) -> str:
    whole, first = folder / "pgbench.log", folder / "first.log"
    if not whole.exists():
        write_log(whole, 1_051_000)
    with whole.open() as lines:
        first.write_text("".join(islice(lines, 50_000)))
    rows = []
    for engine in engines:
        trained = engine.run("train m --replace --text text --from", first)[1]
        for size in (50_000, 1_000_000):
            later = folder / "later.log"
            with whole.open() as lines, later.open("w") as output:
                for number, line in enumerate(islice(lines, 50_000, 50_000 + size)):
                    output.write(line)
                    if number % (size // len(PLANTED)) == 0:
                        prefix = line.partition("LOG:")[0]
                        planted = PLANTED[number * len(PLANTED) // size]
                        output.write(f"{prefix}LOG:  statement: {planted}\n")
            found, seconds, mb = audit(engine, later)
            # Each of pgbench's own shapes ends in a semicolon.
            own = found.text.str.endswith(";")
            marked = (f"{found.unusual[part].sum()} of {part.sum()}" for part in (~own, own))
            rows.append([f"{engine.name}, {size:,}", *marked, *map(short, (trained, seconds, mb))])
    return table(
        [
            "statements",
            "planted, marked",
            "other shapes, marked",
            "seconds to train",
            "to audit",
            "peak MB",
        ],
        rows,
    )
