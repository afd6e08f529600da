"""The schemas of datasets and their lines."""

from typing import Any

from marshmallow.fields import DateTime, Field, Float, Int, List, Nested, Str

from senseline.corpus import ANALYSES, UPLOAD_OPTIONS
from senseline.indexing import CONCORDANCE_OPTIONS
from senseline_service.http import (
    AnyOf,
    Body,
    Shape,
    Warned,
    about,
    file,
    mapping,
    nullable,
    option_fields,
    optional,
    records,
)

_EXTRAS = {
    **{name: optional(Str()) for name in ANALYSES},
    "vector": optional(AnyOf(List(Float()), mapping(Float()))),
}
_FILES: dict[str, Field[Any]] = {
    "file": file("Repeat the field for several files, which are read as a folder's."),
    "key": optional(file("A key file with the gold senses.")),
    "labels": optional(List(file()), "Key files. Each becomes a variable named by its stem."),
}
UploadSchema = Body.from_dict(_FILES | option_fields(UPLOAD_OPTIONS), name="UploadSchema")


class NewLineSchema(Body):
    id = optional(Str())
    lemma = optional(Str(), "Default: the target's word.")
    sense = optional(nullable(Str()))
    left = optional(Str())
    target = optional(Str())
    right = optional(Str())
    variables = optional(mapping(Str()))
    text = optional(Str())
    start = optional(Int())
    end = optional(Int())

    class Meta(Body.Meta):
        include = _EXTRAS


class NewOccurrenceSchema(NewLineSchema):
    lemma = Str()


class NewDatasetSchema(Body.from_dict(option_fields(CONCORDANCE_OPTIONS))):  # type: ignore[misc]
    occurrences = optional(List(Nested(NewOccurrenceSchema)), "With these go only `name` and `language`.")
    language = optional(Str())
    corpus = optional(Str(), "In place of `occurrences`, the id of a corpus in which to find `lemmas`.")
    lemmas = optional(AnyOf(List(Str()), Str()))
    bins = optional(AnyOf(Str(), Int(), List(AnyOf(Float(), Str()))), "Of `sample_by`, as in a contrast.")
    example = {
        "name": "crane",
        "language": "en",
        "occurrences": [
            {
                "lemma": "crane",
                "sense": "bird",
                "left": "A grey",
                "target": "crane",
                "right": "nests in the marsh.",
            },
            {
                "lemma": "crane",
                "sense": "machine",
                "text": "The crane lifts steel beams.",
                "start": 4,
                "end": 9,
            },
        ],
    }


class Line(Shape):
    id = Str()
    sense = nullable(Str())
    labelled_by = optional(Str(), "The annotator who gave the sense, if one did.")
    left = Str()
    target = Str()
    right = Str()


class OccurrenceSchema(Line):
    lemma = Str()
    variables = mapping(Str())

    class Meta(Shape.Meta):
        include = _EXTRAS


class _Description(Warned):
    name = Str()
    language = nullable(Str())
    format = Str()
    encoding = nullable(Str())
    n_occurrences = Int()
    words = records(lemma=Str(), n_occurrences=Int(), senses=mapping(Int()))
    variables = List(Str())
    columns = records(name=Str(), role=Str())
    header = about(AnyOf(Int(), nullable(Str())), "A table's header: the row's number, or none.")
    forms = about(
        records(lemma=Str(), counted=mapping(Int()), not_counted=mapping(Int())),
        "Where `lemmas` were searched for: how often each form was taken, and similar words that were not.",
    )
    contents = about(List(Str()), "What the lines carry: text, lemma, pos, path, vector.")


class DatasetSchema(_Description):
    id = Str()
    created_at = DateTime()
    version = Int()
    corpus = nullable(Str(), "The one that it was cut from, which may be deleted by now.")


class PreviewSchema(_Description):
    occurrences = List(Nested(OccurrenceSchema))
    left_out = records(place=Str(), reason=Str())


class LineIdsSchema(Body):
    ids = List(Str())
    example = {"ids": ["1", "2"]}
