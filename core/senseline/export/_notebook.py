"""Results as Jupyter shows them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

from senseline.base import Item, Items, html_text
from senseline.export._contrasts import only_in_words
from senseline.export._entries import entries_page
from senseline.export._export import Export

_SHOWN = 10  # words


def text_of(export: Export) -> str:
    return "".join(chunk if isinstance(chunk, str) else chunk.decode() for chunk in export.content)


def _framed(page: Export, title: str) -> str:
    """In a frame, the page's style and the notebook's leave each other alone."""
    style = "width:100%;height:36rem;border:0;resize:vertical;background:#fff"
    return f'<iframe title="{title}" sandbox style="{style}" srcdoc="{escape(text_of(page))}"></iframe>'


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{html_text(text)}</p>" for text in texts)


def _summary(items: Iterable[Item], columns: Sequence[str], notes: Iterable[str] = ()) -> str:
    """Those of the columns that have a value, and then the notes."""
    rows = list(items)
    filled = [name for name in columns if any(row.get(name) not in (None, []) for row in rows)]
    return Items({name: row.get(name) for name in filled} for row in rows)._repr_html_() + _paragraphs(notes)


def runs_html(metrics: Sequence[Item], baselines: dict[str, Item], notes: Iterable[str]) -> str:
    """The best runs, with the baselines where there are labels."""
    labelled = any(row["purity"] is not None for row in metrics)
    others = [{"label": f"baseline: {name}", **scores} for name, scores in baselines.items() if labelled]
    more = [f"These are the best {_SHOWN} of {len(metrics):,} runs."] * (len(metrics) > _SHOWN)
    columns = ("run", "label", "ari", "purity", "nmi", "bcubed_f1", "n_clusters", "stability", "n_labelled")
    return _summary([*metrics[:_SHOWN], *others], columns, [*more, *notes])


def tagger_html(assignments: Iterable[Item]) -> str:
    counts = Counter((x["lemma"], x["sense"] or x["suggested"], bool(x["sense"])) for x in assignments)
    rows = (
        {
            "lemma": word,
            "sense": sense,
            "labelled": counts[word, sense, True],
            "suggested": counts[word, sense, False],
        }
        for word, sense in dict.fromkeys(key[:2] for key in counts)
    )
    return Items(rows)._repr_html_()


def contrast_html(words: Sequence[Item], plot: Callable[[str], str], notes: Iterable[str]) -> str:
    """The ranking, and the SVG that `plot` gives for each of the first words."""
    columns = ("lemma", "basis", "change", "p_adjusted", "context_p_adjusted", "gained", "lost", "only_in")
    rows = (word | {"only_in": only_in_words(word)} for word in words)
    return _summary(rows, columns, notes) + "".join(f"<div>{plot(x['lemma'])}</div>" for x in words[:_SHOWN])


class Entries(Items):
    """Draft entries, one for each word. A frame has a row for each sense."""

    def _senses(self) -> Items:
        return Items(
            {"lemma": entry["lemma"], "verdict": entry["verdict"], **sense}
            for entry in self
            for sense in entry["senses"]
        )

    def to_pandas(self) -> Any:
        return self._senses().to_pandas()

    def to_polars(self) -> Any:
        return self._senses().to_polars()

    def _repr_html_(self) -> str:
        more = [f"These are the first {_SHOWN} of {len(self):,} entries."] * (len(self) > _SHOWN)
        return _framed(entries_page(self[:_SHOWN], more), "Entries")
