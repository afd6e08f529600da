"""An entry."""

from marshmallow.fields import Bool, Float, Int, List, Nested, Str

from senseline.clustering import VERDICTS
from senseline.lexicon import BASES, MARKS
from senseline_service.http import Shape, about, nullable, one_of, score


class EntryExampleSchema(Shape):
    id = about(Str(), "Of its line.")
    text = about(Str(), "The target's sentence. It is `left`, `target` and `right`, with nothing between.")
    left = Str()
    target = Str()
    right = Str()
    whole = about(Bool(), "False if the sentence is cut, which an ellipsis then shows.")
    labelled = about(Bool(), "Whether a person gave its line this sense.")


class _Scored(Shape):
    n_lines = about(Int(), "The different lines of the sense that have it.")
    log_dice = about(Float(), "With the sense, within the word's lines.")
    keyness = score("G² against the word's other senses, if there are any.")


class CollocateSchema(_Scored):
    word = Str()


class PhraseSchema(_Scored):
    text = Str()


class EntrySenseSchema(Shape):
    name = about(Str(), "A label, or for a cluster with none its first collocates.")
    definition = nullable(Str(), "From the dataset's inventory.")
    parent = nullable(Str())
    cluster = nullable(Int(), "Its number in the run's assignments.")
    n_lines = Int()
    n_labelled = about(Int(), "Of those, the lines that a person gave this sense.")
    share = score("Of the word's lines that have a sense.")
    mark = nullable(Str(), f"A doubt about a cluster: {' or '.join(MARKS)}.")
    mark_reason = nullable(Str())
    examples = List(Nested(EntryExampleSchema))
    collocates = List(Nested(CollocateSchema))
    phrases = List(Nested(PhraseSchema))


class EntrySchema(Shape):
    lemma = Str()
    headword = about(Str(), "The lemma without an ending such as `.n`.")
    part_of_speech = nullable(Str(), "From that ending.")
    verdict = about(one_of(VERDICTS), "Whether the word has one sense or several.")
    reason = about(Str(), "For the verdict.")
    n_lines = Int()
    n_unassigned = about(Int(), "Of those, the lines in no sense.")
    basis = about(one_of(BASES), "What the shares rest on.")
    basis_note = about(Str(), "The same in a sentence.")
    senses = about(List(Nested(EntrySenseSchema)), "The commonest first.")


class EntriesSchema(Shape):
    items = List(Nested(EntrySchema))
    total = Int()
    is_partial = about(Bool(data_key="partial"), "Whether words, or the latest labels, are still to come.")
