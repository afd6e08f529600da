"""The schemas of labels, senses and agreement."""

from marshmallow import validate
from marshmallow.fields import Bool, DateTime, Int, List, Nested, Str

from senseline.base import Option
from senseline.corpus import LABEL_KINDS, MAX_INVENTORY, MAX_LABELS, SEEN_FIELDS
from senseline_service.http import (
    Body,
    Shape,
    Warned,
    about,
    file,
    nullable,
    one_of,
    option_fields,
    optional,
    record,
    records,
    score,
)

SENSE_OPTIONS = (
    Option("encoding", str, None, "Detected if left out."),
    Option("annotator", str, None, "Who makes the change, and can undo it."),
)
SensesFormSchema = Body.from_dict({"file": file()} | option_fields(SENSE_OPTIONS), name="SensesFormSchema")
_RENAMING = {"lemma": Str(), "from": List(Str(), validate=validate.Length(1)), "to": Str()}


class NewSensesSchema(Body):
    senses = List(
        record(
            Body,
            lemma=optional(Str(), "Needed if the dataset has several words."),
            sense=Str(),
            definition=optional(nullable(Str())),
            parent=optional(nullable(Str())),
        ),
        validate=validate.Length(1, MAX_INVENTORY),
    )
    annotator = optional(Str())
    dataset_version = optional(Int(), "The one that you saw. Replacing a definition given since gets 409.")
    example = {"senses": [{"lemma": "crane", "sense": "bird", "definition": "a tall wading bird"}]}


class SensesAddedSchema(Warned):
    version = Int()
    n_senses = about(Int(), "In the whole inventory.")


class SenseSchema(Shape):
    id = Str()
    lemma = Str()
    sense = Str()
    definition = nullable(Str())
    parent = nullable(Str())
    n_lines = about(Int(), "Those with this very sense, not counting its children's.")
    in_inventory = Bool()


class SensesSchema(Shape):
    items = records(SenseSchema)
    total = Int()
    dataset_version = Int()


class RenameSchema(Body):
    annotator = optional(Str())
    example = {"lemma": "crane", "from": ["bird"], "to": "wader"}

    class Meta(Body.Meta):
        include = _RENAMING


class ChangedSchema(Shape):
    version = Int()
    n_lines = about(Int(), "Those whose sense changed.")


class UndoSchema(Body):
    annotator = optional(Str())
    version = optional(Int(), "That of the change's reply. Default: the annotator's latest change.")
    example = {"annotator": "a"}


class UndoneSchema(ChangedSchema):
    undone = about(Int(), "The version of the change that was undone.")


class ChangeSchema(Shape):
    version = Int()
    first = about(Int(), "The version of its first entry in the label log.")
    kind = one_of(("labels", "senses", "rename", "undo"))
    annotator = nullable(Str())
    undone = Bool()
    renaming = nullable(record(Shape, lemma=Str(), to=Str(), **{"from": List(Str())}))
    request = nullable(Str(), "Its Idempotency-Key. Another change with the same one gets 409.")
    created_at = DateTime()


class NewLabelsSchema(Body):
    labels = List(
        record(
            Body,
            id=Str(),
            sense=nullable(Str()),
            previous=optional(nullable(Str())),
            **{
                name: optional(nullable(Str()), "The line's, as its annotator saw it.")
                for name in SEEN_FIELDS
            },
        ),
        validate=validate.Length(1, MAX_LABELS),
    )
    annotator = optional(Str())
    independent = optional(Bool(), "They are the annotator's own view, and change no line's sense.")
    dataset_version = optional(
        Int(), "The one that you saw. A sense renamed since gets them under its new name."
    )
    keep = optional(List(Str()), "The ids of proposed senses to keep, such as those that the lines leave.")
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
    kind = one_of(("label", *LABEL_KINDS, "rename", "undo"))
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


class AgreementSchema(Warned):
    items = records(_Figures, lemma=Str())
    total = Int()
    overall = Nested(_Figures)


class AdjudicateSchema(Body):
    between = List(Str())
    annotator = optional(Str())
    example = {"between": ["annotator_a", "annotator_b"]}


class AdjudicatedSchema(ChangedSchema):
    n_unsettled = about(Int(), "Disputed lines that still have no sense.")
