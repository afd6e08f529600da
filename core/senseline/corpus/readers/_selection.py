"""Keeping some of the lines: those of the lemmas asked for, and a random sample."""

import heapq
from collections import Counter, defaultdict
from random import Random

from senseline.base import InputError, Option, listing, show
from senseline.corpus._occurrence import Occurrence
from senseline.corpus.readers._file import File, Numbered

SAMPLE_OPTIONS = (
    Option(
        "sample",
        int,
        None,
        "Keep at most so many lines of each word, drawn at random.",
        bounds=(1, 1_000_000),
    ),
    Option("sample_seed", int, 0, "The same seed draws the same sample.", bounds=(0, 2**32 - 1)),
)


def of_lemmas(numbered: Numbered, file: File) -> Numbered:
    """For a file that comes with its lines made."""
    for place, line in numbered:
        if file.report.searched or file.lemma_forms().lemmas_of(line.lemma.strip()):
            yield place, line
        else:
            file.report.note("other_lemmas", "Lines of other words than `lemmas` were left out", place)


def checked_for_lemmas(numbered: Numbered, file: File) -> Numbered:
    """Tell which lemmas have no line, and which similar forms were not counted."""
    forms, seen = file.forms, set[str]()
    for place, line in numbered:
        seen.add(line.lemma)
        yield place, line
    if file.report.has_faults:
        return
    found = {lemma for name in seen for lemma in ([name] if name in forms.lemmas else forms.lemmas_of(name))}
    missing = listing((show(lemma) for lemma in forms.lemmas if lemma not in found), 20)
    advice = "`forms` lists the forms to take" + ("" if forms.language else ", and `language` finds them")
    others = "; ".join(
        f"{listing(f'{form} ({n:,})' for form, n in counts.not_counted.items())} for {show(counts.lemma)}"
        for counts in [counts for counts in forms.counts() if counts.not_counted][:10]
    )
    others = others and f"Similar words were not counted: {others}. The option {advice}"
    if not seen:
        skipped = [warning for warning in file.report.warnings() if warning.code == "files_skipped"]
        parts = [f"No token has the lemma {missing}.", *([f"{others}."] if others else []), *skipped]
        raise InputError(" ".join([*parts, "Check `lemmas`."]), code="no_targets", field="lemmas")
    if missing:
        file.report.note("lemma_not_found", f"No token has the lemma {missing}")
    if others:
        file.report.note("forms_not_counted", others)


def sampled(numbered: Numbered, file: File) -> Numbered:
    """In file order. Only the sample is in memory, and a word's draw does not depend on the other words."""
    size, seed = file.options["sample"], file.options["sample_seed"]
    kept: dict[str, list[tuple[float, int, int, Occurrence]]] = defaultdict(list)
    draws: dict[str, Random] = {}
    totals = Counter[str]()
    for order, (place, line) in enumerate(numbered):
        if (lemma := line.lemma.strip()) not in draws:
            draws[lemma] = Random(f"{seed}/{lemma}".encode(errors="replace"))
        totals[lemma] += 1
        push = heapq.heappush if totals[lemma] <= size else heapq.heappushpop
        push(kept[lemma], (draws[lemma].random(), order, place, line))
    for lemma, total in totals.items():
        if total > size:
            message = f"Words with more lines have a random {size:,} of them (sample_seed {seed})"
            file.report.note("sampled", message, f"{show(lemma)} had {total:,}")
    for _, _, place, line in sorted(
        (item for items in kept.values() for item in items), key=lambda item: item[1]
    ):
        yield place, line
