"""A contrast's spec and its tables."""

from marshmallow.fields import Bool, Float, Int, List, Nested, Str

from senseline.contrasts import BASES, CONTRAST_OPTIONS, PREDICTORS
from senseline_service.http import (
    AnyOf,
    Body,
    Shape,
    Warned,
    about,
    mapping,
    nullable,
    one_of,
    option_fields,
    optional,
    score,
)


class ContrastSpecSchema(Body.from_dict(option_fields(CONTRAST_OPTIONS))):  # type: ignore[misc]
    dataset = Str()
    bins = optional(
        AnyOf(Str(), Int(), List(AnyOf(Float(), Str()))),
        "For numbers and dates: `month`, `year`, `decade`, `century`, a width such as `25 years`, a number "
        "of equally wide bins, or the numbers or dates at which bins start.",
    )
    sizes = optional(
        mapping(Int()),
        "The running words of each group, for rates per million. The lines must be all the occurrences in "
        "those words. A dataset that was cut from running text knows its sizes.",
    )
    example = {"dataset": "4f1c0a9e2b7d6c35", "by": "year", "bins": "decade"}


class GroupedLineSchema(Shape):
    id = Str()
    value = Str()
    sense = nullable(Str())
    left = Str()
    target = Str()
    right = Str()


class ContrastSampleLineSchema(GroupedLineSchema):
    lemma = Str()


class ContrastLineSchema(ContrastSampleLineSchema):
    labelled = about(Bool(), "Whether `sense` is a label, rather than a prediction or a cluster.")


class OnlyInSchema(Shape):
    sense = Str()
    value = Str()


class ContrastWordSchema(Shape):
    rank = Int()
    lemma = Str()
    basis = one_of(BASES)
    predicted_by = nullable(Str(), f"One of {', '.join(PREDICTORS)}; null with labels alone.")
    n_lines = about(Int(), "In all the groups. Identical lines of one group count once.")
    n_labelled = about(Int(), "The labels that the shares count or are corrected by.")
    change = score("The Jensen–Shannon distance between the shares; if uncorrected, `context_distance`.")
    p_value = score("Of a test that the senses have the same shares in all groups. Null if uncorrected.")
    p_adjusted = score("For the number of words tested, by Benjamini and Hochberg's method.")
    context_distance = score("The mean cosine distance between lines of different groups.")
    context_p_value = score("Of a test that the contexts are alike. Topics alone can make them differ.")
    context_p_adjusted = score()
    gained = about(List(Str()), "If `ordered`: senses that the last group has, and the first all but lacks.")
    lost = about(List(Str()), "If `ordered`: senses that the first group has, and the last all but lacks.")
    only_in = about(List(Nested(OnlyInSchema)), "Unless `ordered`: senses that all groups but one lack.")
    gained_lines = List(Nested(GroupedLineSchema))
    lost_lines = List(Nested(GroupedLineSchema))
    only_in_lines = List(Nested(GroupedLineSchema))
    message = nullable(Str(), "Why a figure is missing, or what limits it.")
    message_codes = List(Str())


class ShareSchema(Shape):
    lemma = Str()
    sense = Str()
    value = Str()
    basis = one_of(BASES)
    share = Float()
    low = about(Float(), "Of the 95% interval.")
    high = Float()
    n_lines = about(Int(), "The word's lines with this value, of all senses.")
    n_counted = about(Int(), "Those of them with a label that counts; if uncorrected, with a prediction.")
    count = about(Int(), "Those of `n_counted` that have this sense.")
    per_million = nullable(Float(), "The sense's occurrences in a million words. See `rates_note`.")
    n_words = nullable(Int(), "The running words of the group.")


class GroupSchema(Shape):
    value = Str()
    n_lines = Int()
    n_words = nullable(Int(), "Its running words, if the dataset knows them.")


class GroupsSchema(Warned):
    items = List(Nested(GroupSchema))
    total = Int()


class _Results(Warned):
    total = Int()
    values = about(List(Str()), "The groups, in their order.")
    ordered = about(Bool(), "Whether that order is known, from the values or from `values`.")
    dataset_version = about(Int(), "The version of the labels behind these figures.")


class ContrastWordsSchema(_Results):
    items = List(Nested(ContrastWordSchema))


class SharesSchema(_Results):
    items = List(Nested(ShareSchema))
    positions = nullable(List(Float()), "Where each of `values` starts on an axis of time or size.")
    rates_note = about(Str(), "How `per_million` is counted, or why it is null.")
