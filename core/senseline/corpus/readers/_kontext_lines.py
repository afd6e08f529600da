"""KonText's JSON Lines."""

from senseline.corpus._occurrence import Occurrence
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._markup import without_markup
from senseline.corpus.readers._one_word import GROUP, line_group, with_lemmas

_TEXTS = ("left_context", "kwic", "right_context")


def _lines(file: File) -> Numbered:
    for count, (number, record) in enumerate(each_line(file), 1):
        texts = [record.get(key, "") if isinstance(record, dict) else None for key in _TEXTS]
        if not all(isinstance(text, str) for text in texts):
            problem = "expected an object with the texts left_context, kwic and right_context."
            file.report.reject(number, file.report.error(number, problem))
            continue
        if record.get("aligned"):
            file.report.note("parallel_text", "Of a parallel concordance, only the first language is read")
        ref, (left, target, right) = record.get("ref"), (str(text).strip() for text in texts)
        variables = scalars({"ref": ", ".join(map(str, ref))} if isinstance(ref, list) else ref)
        variables |= scalars(record, *_TEXTS, "linegroup")
        yield (
            number,
            Occurrence(str(count), "", line_group(record.get("linegroup")), left, target, right, variables),
        )


KONTEXT_JSONL = Reader(
    name="kontext-jsonl",
    help="KonText's JSON Lines. A line's group is its sense.",
    options=(GROUP,),
    recognises=lambda file: file.start.startswith("{") and "kwic" in first_object(file),
    read=lambda file: with_lemmas(without_markup(_lines(file), file), file),
)
