"""The schemas of datasets, labels and agreement."""

from typing import Any

from marshmallow import validate
from marshmallow.fields import DateTime, Field, Float, Int, List, Nested, Str

from senseline.corpus import ANALYSES, MAX_LABELS, UPLOAD_OPTIONS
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
    record,
    records,
    score,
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


class NewDatasetSchema(Body):
    occurrences = List(Nested(NewOccurrenceSchema))
    name = optional(Str())
    language = optional(Str())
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


class PreviewSchema(_Description):
    occurrences = List(Nested(OccurrenceSchema))
    left_out = records(place=Str(), reason=Str())


class NewLabelsSchema(Body):
    labels = List(
        record(Body, id=Str(), sense=nullable(Str()), previous=optional(nullable(Str()))),
        validate=validate.Length(1, MAX_LABELS),
    )
    annotator = optional(Str())
    example = {"annotator": "a", "labels": [{"id": "1", "sense": "bird"}]}


class LabelsAddedSchema(Shape):
    version = Int()
    n_labels = Int()
    replaced = records(id=Str(), sense=nullable(Str()), previous=Str())


class LogEntrySchema(Shape):
    version = Int()
    id = Str()
    lemma = Str()
    sense = nullable(Str())
    previous = nullable(Str())
    annotator = nullable(Str())
    created_at = DateTime()


class _Figures(Shape):
    n_lines = about(Int(), "Those with two labels or more.")
    n_disputed = Int()
    observed = score()
    cohen_kappa = score()
    fleiss_kappa = score()
    krippendorff_alpha = score()
    pairs = records(
        between=List(Str()), cohen_kappa=score(), confusion=optional(records(labels=List(Str()), lines=Int()))
    )


class AgreementSchema(Shape):
    items = records(_Figures, lemma=Str())
    total = Int()
    overall = Nested(_Figures)
