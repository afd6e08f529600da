"""The schemas of inductions, entries, edits and lines."""

from marshmallow.fields import Bool, Float, Int, List, Nested, Str

from senseline.clustering import VERDICTS
from senseline.corpus import KEPT, KINDS, PARTS_OF_SPEECH, PROPOSED, SOURCE_KINDS
from senseline.learning import REASONS
from senseline.senses import BASES, MARKS
from senseline.tagging import INDUCTION_OPTIONS
from senseline_service.api.datasets import Line
from senseline_service.http import (
    Body,
    Shape,
    about,
    mapping,
    nullable,
    one_of,
    option_fields,
    optional,
    record,
    records,
    score,
)

_FITS_NONE = "The chance that the line's sense is none of the word's."

InductionSpecSchema = Body.from_dict(
    {"dataset": Str()} | option_fields(INDUCTION_OPTIONS), name="InductionSpecSchema"
)


class EntryExampleSchema(Shape):
    id = about(Str(), "Of its line.")
    text = about(Str(), "The target's sentence. It is `left`, `target` and `right`, with nothing between.")
    left = Str()
    target = Str()
    right = Str()
    citation = nullable(Str(), "From the line's variables, as in `Jane Austen, Emma, 1815, p. 12`.")
    citation_parts = about(mapping(Str()), "Those of its author, title, year and page that are known.")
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


class SourceSchema(Shape):
    kind = one_of(SOURCE_KINDS)
    title = Str()
    licence = nullable(Str())
    language = nullable(Str(), "Of the definition, if that is not the word's.")


class AlternativeSchema(Shape):
    name = nullable(Str())
    definition = about(Str(), "Send it as the sense's `definition`, and its source comes along.")
    part_of_speech = nullable(Str())
    source = nullable(Nested(SourceSchema))
    probability = about(Float(), "The share of the sense's lines that can be expected to have it.")
    sense_id = nullable(Str(), "If it is a sense of the dataset's own dictionary, to `merge_into`.")


class _Sense(Shape):
    id = about(Str(), "It survives a rename.")
    name = Str()
    status = about(one_of((PROPOSED, KEPT)), "A new induction replaces only the proposed ones.")
    definition = nullable(Str())
    source = nullable(Nested(SourceSchema), "Of a definition that is not a person's own.")
    part_of_speech = nullable(Str())
    kind = about(one_of(KINDS), "Names, compounds and fixed phrases are listed apart.")
    alternatives = about(List(Nested(AlternativeSchema)), "The dictionaries' likeliest definitions.")
    possibly_missing = about(Bool(), "From the dataset's own dictionary, or else from the wordnet.")
    missing_probability = score("That this dictionary lacks the sense.")
    dictionary_examples = about(List(Str()), "Those that came with the dataset's own dictionary.")
    parent = nullable(Str(), "Its name.")
    order = about(Int(), "From 1, among the senses with the same parent.")
    chosen_examples = about(List(Str()), "The ids of their lines. With none, the examples are automatic.")
    rejected_examples = List(Str())


class _Shown(Shape):
    n_lines = Int()
    share = score("Of the word's lines that have a sense.")
    examples = List(Nested(EntryExampleSchema))
    collocates = List(Nested(CollocateSchema))
    phrases = List(Nested(PhraseSchema))


class EntrySenseSchema(_Sense, _Shown):
    cluster = nullable(Int(), "In a run's entry, its number in the assignments.")
    n_labelled = about(Int(), "The lines that a person gave this sense.")
    mark = nullable(Str(), f"A doubt about a cluster: {' or '.join(MARKS)}.")
    mark_reason = nullable(Str())
    attested = nullable(Bool(), "Whether it or a subsense has lines, if that can be told yet.")
    possible_subsenses = about(
        records(
            _Shown, id=Str(), name=Str(), definition=nullable(Str()), source=nullable(Nested(SourceSchema))
        ),
        "How a finer reading divides it.",
    )


class EntrySchema(Shape):
    lemma = Str()
    headword = about(Str(), "The lemma without an ending such as `.n`.")
    part_of_speech = nullable(Str(), "From that ending, or the one that all its senses have.")
    verdict = about(one_of(VERDICTS), "Whether the word has one sense or several.")
    reason = about(Str(), "For the verdict.")
    n_lines = Int()
    n_unassigned = about(Int(), "Of those, the lines in no sense.")
    basis = about(one_of(BASES), "What the shares rest on.")
    basis_note = about(Str(), "The same in a sentence.")
    dictionary_note = nullable(Str(), "Which dictionaries the proposals were matched with.")
    senses = List(Nested(EntrySenseSchema))


class EntriesSchema(Shape):
    items = List(Nested(EntrySchema))
    total = Int()
    is_partial = about(Bool(data_key="partial"), "Whether words or proposals are still to come.")
    dataset_version = optional(Int(), "Of a dataset's entries: the labels and edits that they show.")
    can_draft = optional(Bool(), "Whether the operator has a language model that drafts definitions.")


class VersionSchema(Shape):
    version = about(Int(), "The dataset's, for an undo.")


class EditedSchema(_Sense, VersionSchema):
    lemma = Str()


class _Editing(Body):
    annotator = optional(Str(), "Who makes the change, and can undo it.")
    dataset_version = optional(Int(), "That of the entry which you saw.")


class DraftSchema(Body):
    annotator = optional(Str())


class EditSchema(_Editing):
    name = optional(Str())
    definition = optional(nullable(Str()))
    part_of_speech = optional(nullable(one_of(PARTS_OF_SPEECH)))
    parent = optional(nullable(Str()), "The id or name of another sense.")
    order = optional(Int(), "From 1, among the senses with the same parent.")
    examples = optional(
        List(Str()), "The ids of lines, in their order. An empty list brings back automatic ones."
    )
    rejected_examples = optional(List(Str()))
    status = optional(one_of((KEPT,)))
    merge_into = optional(Str(), "The id or name of the sense that takes its lines, examples and definition.")
    example = {"name": "bird", "definition": "a tall wading bird", "dataset_version": 0}


class SplitSchema(_Editing):
    parts = List(
        record(
            Body,
            name=optional(Str()),
            lines=optional(List(Str())),
            id=optional(Str(), "In place of lines: that of a possible subsense."),
            nested=optional(Bool(), "Whether it becomes a subsense. Default: if it has an id."),
        )
    )
    name = optional(Str(), "For what stays.")
    lines = optional(List(Str()), "Those that stay.")
    example = {"parts": [{"name": "machine", "lines": ["crane.4", "crane.7"]}]}


class KeepSchema(Body):
    senses = about(List(Str()), "Their ids.")
    annotator = optional(Str())


class _Guessed(Line):
    lemma = Str()
    confidence = score()
    fits_none = score(_FITS_NONE)


class _Suggestion(_Guessed):
    suggested = nullable(Str())


class TaggedSchema(Shape):
    items = records(_Suggestion)
    total = Int()
    is_partial = about(Bool(data_key="partial"), "Proposals, or a tagger's refit, are still to come.")
    dataset_version = Int()


class SenseAssignmentsSchema(TaggedSchema):
    items = records(_Guessed, basis=nullable(one_of(("label", "suggested"))))


class QueueSchema(TaggedSchema):
    items = records(_Suggestion, reason=one_of((*REASONS, "second_opinion")))


class SuspectsSchema(TaggedSchema):
    items = records(_Suggestion, doubt=Float())


class CandidatesSchema(TaggedSchema):
    items = records(lemma=Str(), group=Int(), n_lines=Int(), fits_none=Float(), lines=records(_Suggestion))


class PartSchema(Shape):
    n_lines = Int()
    lines = about(List(Str()), "Their ids.")
    typical = records(Line)
    labelled = about(records(id=Str(), sense=nullable(Str())), "All of its lines that have a label.")
