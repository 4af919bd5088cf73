"""Whatever a file holds, reading it gives rows or one of this package's errors."""

import csv
import gzip
import io
import os
import random

import pandas as pd
import pytest
from reading import read, read_rows

import sqlapriori as sa

ROUNDS = int(os.environ.get("SQLAPRIORI_FUZZ_ROUNDS", "10"))
FRAME = pd.DataFrame(
    {"tid": [1, 1, 2, 3], "item": ["a|b", "é", "x,y", None], "n": [1.5, 0, 2, 1], "day": "13/01/2024"}
)
PIECES = [
    *(bytes([byte]) for byte in b",;\t|\"'\n\r\0\\ .-[]{}:\x1a\x1e\x1f\xff"),
    b"\xef\xbb\xbf",
    b"sep=",
    b"9" * 30,
    b"Total",
    b"tid",
]
CALLS = [
    {},
    {"where": "n > 0 AND day > '2024-01-01'", "value": "n", "by": "day"},
    {"tid": ["tid", "day"], "item": "upper(item)", "basket_having": "sum(n) > 1"},
    {"layout": "list", "sep": "|"},
    {"layout": "baskets"},
    {"layout": "baskets", "sep": ", "},
    {"layout": "onehot", "columns": ["n"]},
    {"layout": "onehot"},
    {"layout": "table", "bins": 2},
    {"encoding": "utf-16"},
    {"layout": "table", "csv_options": {"header": False, "skipfooter": 1, "comment": "#", "quote": ""}},
]


def saved(suffix):
    content = io.BytesIO()
    writers = {
        "csv": lambda: FRAME.to_csv(content, index=False),
        "csv.gz": lambda: content.write(gzip.compress(FRAME.to_csv().encode(), mtime=0)),
        "dat": lambda: content.write(b"1 2 3\n2 3\n\n4\n"),
        "jsonl": lambda: FRAME.to_json(content, orient="records", lines=True),
        "parquet": lambda: FRAME.to_parquet(content),
        "xlsx": lambda: FRAME.to_excel(content),
    }
    writers[suffix]()
    return content.getvalue()


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "dat", "jsonl", "parquet", "xlsx"])
def test_damaged_files(tmp_path, suffix):
    rng, whole, errors = random.Random(suffix), saved(suffix), []
    for number in range(ROUNDS * (3 if suffix == "csv" else 1)):
        content = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 0, 1, 1, 5, 50])] = rng.choice(PIECES)
        (path := tmp_path / f"{number}.{suffix}").write_bytes(content)
        try:
            assert all({"tid", "item"} <= set(row) for row in read_rows(path, **rng.choice(CALLS)))
        except sa.SqlaprioriError as error:
            errors.append(str(error))
    assert errors and all(errors)


@pytest.mark.parametrize("layout", ["long", "baskets"])
def test_awkward_text_comes_back(layout):
    rng = random.Random(layout)
    for _ in range(ROUNDS):
        words = [
            "".join(rng.choices("ab,;|\t\"' \\$%=é牛0", k=rng.randint(1, 5))).strip() or "a" for _ in range(6)
        ]
        baskets = {number: set(rng.sample(words, rng.randint(1, 4))) for number in range(1, 9)}
        text, delimiter = io.StringIO(), rng.choice(",;|\t")
        writer = csv.writer(text, delimiter=delimiter, quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        if layout == "long":
            writer.writerows(
                [("tid", "item"), *((tid, item) for tid in baskets for item in sorted(baskets[tid]))]
            )
        else:
            writer.writerows(map(sorted, baskets.values()))
        text.seek(0)
        found = read(text, layout=layout, sep=delimiter if layout == "baskets" else None)
        assert {int(tid): items for tid, items in found.items()} == baskets, text.getvalue()
