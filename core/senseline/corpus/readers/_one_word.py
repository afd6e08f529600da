"""What concordancers' exports share: they name no lemma, and mark collocates in the text."""

import pickle
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import islice
from tempfile import SpooledTemporaryFile

from simplemma import is_known

from senseline.base import Option, listing
from senseline.corpus._analysers import get_analyser, readings
from senseline.corpus._english import inflections
from senseline.corpus._forms import shared_start, without_accents
from senseline.corpus._languages import dictionary_for, guess_language
from senseline.corpus._scripts import lower
from senseline.corpus.readers._file import File, Numbered

GROUP = Option(
    "group",
    str,
    "auto",
    "Where the file names no lemmas: all lines are one word, or each lemmatised target is. "
    "auto finds several words where a few, with many lines each, make up the file.",
    choices=("auto", "concordance", "lemma"),
)

_MOST_WORDS = 20  # more are the hits of a pattern
_MOST_TARGETS = 2_000
_BATCH = 500  # lines


def _may_be_forms(one: str, other: str, language: str | None) -> bool:
    """By their spelling, since lemmatisers miss forms. Phrases that share a word are one search."""
    if " " in one or " " in other:
        return not set(one.split()).isdisjoint(other.split())
    short, long = sorted(map(without_accents, (one, other)), key=len)
    start, likeness = shared_start(short, long), SequenceMatcher(None, short, long).ratio()
    if not (dictionary := dictionary_for(language)):
        return short in long or start > 1 or likeness >= 0.5
    if is_known(one, dictionary) and is_known(other, dictionary):  # `inflections` has the English forms
        return language != "en" and (long.startswith(short) or start >= max(len(short) - 1, 4))
    return short in long or start >= min(max(len(short) - 3, 2), 4) or (len(long) > 5 and likeness > 0.65)


def _words(targets: Counter[str], language: str | None) -> dict[str, str]:
    """Each target's word, named by its commonest base form. Empty unless the file has a few words."""
    analyser, bases, groups = get_analyser("auto", language), Counter[str](), list[set[str]]()
    base_of = {target: analyser.base_form(target) or target for target in targets}
    for target, base in base_of.items():
        new, bases[base] = base not in bases, bases[base] + targets[target]
        own = {base, lower(target, language), *readings(target, language)}
        own |= inflections(base) if language == "en" else set()
        related = [
            group
            for group in groups
            if not own.isdisjoint(group)
            or (new and any(_may_be_forms(base, x, language) for x in group if x in bases))
        ]
        groups = [*(group for group in groups if group not in related), own.union(*related)]
        if len(groups) > 2 * _MOST_WORDS or len(bases) > 10 * _MOST_WORDS:
            return {}
    sizes, total = [sum(bases[base] for base in group) for group in groups], targets.total()
    many = [size for size in sizes if size >= min(max(total / 20, 3), 10)]
    if len(many) < 2 or len(groups) > _MOST_WORDS or sum(many) < 0.9 * total:
        return {}
    names = {base: min(group, key=lambda x: (-bases[x], x)) for group in groups for base in group}
    return {target: names[base] for target, base in base_of.items()}


def with_lemmas(numbered: Numbered, file: File) -> Numbered:
    """The lines wait on disk until all targets are counted, since a file may be sorted by word."""
    targets, sample, batches = Counter[str](), "", 0
    with SpooledTemporaryFile(1 << 20) as waiting:
        while batch := list(islice(numbered, _BATCH)):
            if len(targets) <= _MOST_TARGETS:
                targets.update(filter(None, (line.target[:200].strip() for _, line in batch)))
            sample = sample or " ".join(f"{x.left[-100:]} {x.right[:100]}" for _, x in batch[:50])
            pickle.dump(batch, waiting)
            batches += 1
        name = _namer(targets, sample, file)
        waiting.seek(0)
        for _ in range(batches):
            for place, line in pickle.load(waiting):
                line.lemma = name(line.target[:200].strip())
                yield place, line


def _namer(targets: Counter[str], sample: str, file: File) -> Callable[[str], str]:
    """One word is named by its commonest base form. Several `lemmas` split it."""
    forms, group, counts = file.lemma_forms(), file.options["group"], Counter[str]()

    def asked(target: str) -> str:
        return next(iter(forms.lemmas_of(target) if forms else ()), "")

    for target, n in targets.items():
        counts[asked(target) or file.lemma_of(target)] += n
    word = min(counts, key=lambda lemma: (lemma not in forms.lemmas, -counts[lemma], lemma), default="word")
    if group == "lemma" or len(forms.lemmas) > 1 or (forms and 2 * counts[word] <= counts.total()):
        return lambda target: asked(target) or file.lemma_of(target) or word
    words: dict[str, str] = {}
    if group == "auto" and len(counts) > 1 and targets.total() > 5 and len(targets) <= _MOST_TARGETS:
        words = _words(targets, file.language or guess_language(sample))
    if words:
        message = f"The targets are of several words: {listing(sorted(set(words.values())), _MOST_WORDS)}"
        file.report.note("words_found", f"{message}; group=concordance makes them one")
        renamed = {words[target]: asked(target) for target in words if asked(target)}
        words = {target: renamed.get(name, name) for target, name in words.items()}
    return lambda target: words.get(target, word)


def without_collocates(text: str) -> str:
    return text.replace("<coll>", "").replace("</coll>", "")


def line_group(label: object) -> str | None:
    """KonText's manual label. Its group -1 holds the lines that have none."""
    return None if str(label).strip() in ("", "_", "-1", "None") else str(label)
