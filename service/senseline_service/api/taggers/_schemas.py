"""The schemas of taggers."""

from marshmallow.fields import Float, Int, List, Nested, Str

from senseline.models import MODELS
from senseline.tagging import ABSTENTIONS, TAGGER_PRESETS
from senseline_service.api.datasets import NewLineSchema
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
        fits_none=score("The chance that the line's sense is none of the word's."),
        abstained=nullable(one_of(ABSTENTIONS)),
    )
    total = Int()
    dataset_version = Int()


class ExampleSchema(Shape):
    lemma = Str()
    sense = nullable(Str())
    left = Str()
    target = Str()
    right = Str()
    annotator = nullable(Str())
    origin = Str()
