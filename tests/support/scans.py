"""A small corpus of model-written lines, in which only bank changes its sense."""

import csv
import io

from tests.support.data import ENGLISH, read_tsv

ROWS = read_tsv(ENGLISH)
SENSE_OF = {f"{x['left']} {x['target']} {x['right']}": x["sense"] for x in ROWS}


def _table():
    texts = [[] for _ in range(16)]
    for number, (row, text) in enumerate(zip(ROWS, SENSE_OF, strict=True)):
        is_late = row["sense"] == "finance" if row["lemma"] == "bank" else number // 8 % 2
        texts[number % 8 + 8 * is_late].append(text)
    out = io.StringIO()
    rows = [(f"Author {n}", 1850 + n + 100 * (n >= 8), "\n\n".join(own)) for n, own in enumerate(texts)]
    csv.writer(out).writerows([("author", "year", "text"), *rows])
    return out.getvalue().encode()


TEXTS = _table()
# It lacks the sense of a river's edge, and the word pitch.
DICTIONARY = [
    {"lemma": "bank", "sense": "1", "definition": "a financial institution that keeps and lends money"},
    {"lemma": "crane", "sense": "1", "definition": "a tall bird with long legs and a long neck"},
    {"lemma": "crane", "sense": "2", "definition": "a tall machine that lifts heavy loads"},
]
