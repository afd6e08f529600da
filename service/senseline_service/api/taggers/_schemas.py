"""The schemas of taggers."""

from marshmallow.fields import Bool, Float, Int, List, Nested, Str

from senseline.learning import REASONS
from senseline.models import MODELS
from senseline.tagging import ABSTENTIONS, TAGGER_PRESETS
from senseline_service.api.datasets import Line, NewLineSchema
from senseline_service.http import (
    AnyOf,
    Body,
    Shape,
    Warned,
    about,
    mapping,
    methods_field,
    nullable,
    one_of,
    optional,
    records,
    score,
)

_MODEL = methods_field("Model", MODELS)
_FITS_NONE = "The chance that the line's sense is none of those with a label or a definition."


class TaggerSpecSchema(Body):
    dataset = Str()
    name = optional(Str())
    model = optional(AnyOf(one_of(TAGGER_PRESETS), _MODEL, List(_MODEL)))
    preset = optional(
        one_of(TAGGER_PRESETS), "Where `model` is left out. A stored spec names the one that it used."
    )
    example = {"dataset": "5f1c0a7e9b3d2c48", "model": "classic"}


class NewLinesSchema(Body):
    occurrences = List(Nested(NewLineSchema))
    example = {"occurrences": [{"lemma": "crane", "left": "Two", "target": "cranes", "right": "flew south."}]}


class PredictionsSchema(Warned):
    items = records(
        id=Str(),
        lemma=Str(),
        sense=nullable(Str()),
        confidence=score(),
        senses=about(mapping(Float()), "The five likeliest, each with its chance."),
        fits_none=score(_FITS_NONE),
        abstained=nullable(one_of(ABSTENTIONS)),
    )
    total = Int()
    dataset_version = Int()


class _Suggestion(Line):
    lemma = Str()
    suggested = nullable(Str())
    confidence = score()
    fits_none = score(_FITS_NONE)


class TaggedSchema(Shape):
    items = records(_Suggestion)
    total = Int()
    is_partial = about(Bool(data_key="partial"), "A refit is under way, and these are of the last fit.")


class QueueSchema(TaggedSchema):
    items = records(_Suggestion, reason=one_of((*REASONS, "second_opinion")))


class SuspectsSchema(TaggedSchema):
    items = records(_Suggestion, doubt=Float())


class CandidatesSchema(TaggedSchema):
    items = records(lemma=Str(), group=Int(), n_lines=Int(), fits_none=Float(), lines=records(_Suggestion))


class ExampleSchema(Shape):
    lemma = Str()
    sense = nullable(Str())
    left = Str()
    target = Str()
    right = Str()
    annotator = nullable(Str())
    origin = Str()


class PartSchema(Shape):
    n_lines = Int()
    typical = records(Line)
    labelled = about(records(id=Str(), sense=nullable(Str())), "All of its lines that have a label.")
