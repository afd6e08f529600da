"""The schemas of scans."""

from marshmallow.fields import Dict, Float, Int, List, Nested, Str

from senseline.scanning import DECISIONS, SCAN_OPTIONS, STATES
from senseline_service.api.jobs import JobSchema
from senseline_service.http import (
    AnyOf,
    Body,
    Shape,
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


class ScanSpecSchema(Body.from_dict(option_fields(SCAN_OPTIONS))):  # type: ignore[misc]
    corpus = Str()
    bins = optional(AnyOf(Str(), Int(), List(AnyOf(Float(), Str()))), "Of `by`, as in a contrast.")
    senses = optional(List(Dict()), "With `against`: your own dictionary, as for a dataset's inventory.")
    example = {"corpus": "4f1c0a9e2b7d6c35", "by": "year", "bins": [1900]}


class ScanFormSchema(Body):
    spec = about(Str(), "The other fields, as JSON.")
    file = file("Your own dictionary, as for a dataset's inventory.")


class ScanSchema(JobSchema):
    corpus = Str()
    n_candidates = about(Int(), "The words of the first list.")
    n_queued = about(Int(), "Those that it reads, if its time allows.")
    n_read = Int()
    n_leads = Int()


class LeadSenseSchema(Shape):
    id = Str()
    name = Str()
    definition = nullable(Str())
    source = nullable(Dict(), "Of the definition.")
    score = Float()
    decision = nullable(Str())
    n_lines = Int()
    n_documents = Int()
    lines = records(id=Str(), left=Str(), target=Str(), right=Str(), value=nullable(Str()), citation=Str())
    groups = optional(
        records(value=Str(), n_lines=Int(), share=nullable(Float()), per_million=Float()), "With `by`."
    )
    p_value = optional(Float(), "With `by`. It is not adjusted over the words.")
    share = optional(Float(), "With `against`.")
    nearest = optional(record(sense=Str(), definition=Str(), source=nullable(Dict())), "With `against`.")


class LeadSchema(Shape):
    rank = Int()
    lemma = Str()
    score = about(
        Float(),
        "With `by`, the difference of the shares times the chance that the senses are two. With `against`, "
        "the chance that the dictionary lacks the sense.",
    )
    n_lines = about(Int(), "Those that were read.")
    senses = List(Nested(LeadSenseSchema))


class UnlistedSchema(Shape):
    lemma = Str()
    frequency = nullable(Int())
    n_documents = nullable(Int())


class CandidateSchema(UnlistedSchema):
    z = score("How much its neighbours differ between the groups, against permutations of the documents.")
    score = score("The same, corrected for its frequency.")
    state = one_of(STATES)


class DecisionSchema(Body):
    lemma = Str()
    sense = optional(nullable(Str()), "Its id. Default: all of the lead's.")
    decision = nullable(Str(), f"{' or '.join(DECISIONS)}; null takes it back.")
    example = {"lemma": "power", "decision": "accepted"}


class DecidedSchema(Shape):
    dataset = nullable(Str(), "Of an accepted lead: the lines that were read.")
    induction = nullable(Str(), "It proposes the lead's senses for them.")
