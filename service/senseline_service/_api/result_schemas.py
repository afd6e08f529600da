"""JSON Schemas of what experiments give."""

from senseline.evaluation import MEASURES, SEPARABILITY
from senseline.experiment import BY_SENSE, CHANCES
from senseline_service._api.json_schema import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    OBJECT,
    TEXT,
    JsonSchema,
    array,
    mapping,
    nullable,
    record,
    ref,
)

_SCORES = {
    "n_clusters": nullable(NUMBER),
    "coverage": nullable(NUMBER, "The share of lines that are clustered."),
    **{name: nullable(NUMBER, measure.help) for name, measure in MEASURES.items()},
}
_METRIC_EXTRAS = {
    "n_words": INTEGER | {"description": "By run: the words in the means."},
    "complete": BOOLEAN | {"description": "By run: whether those are all of the experiment's words."},
    "lemma": TEXT,
    "n_lines": INTEGER,
    "n_labelled": INTEGER,
    "error": nullable(TEXT, "By word: why the run failed on it."),
    "pair_fbeta": nullable(NUMBER, "Where the spec sets `beta`."),
    "stability": nullable(NUMBER, "The mean ARI with the clusters of subsamples. It needs no labels."),
    "sd": mapping(nullable(NUMBER))
    | {"description": "With repeats: each score's standard deviation over them."},
}
_SCORE = nullable(NUMBER)
_INTERVAL = nullable(array(NUMBER), "95%, from resampling words.")
_LINE = {"id": TEXT, "sense": nullable(TEXT), "left": TEXT, "target": TEXT, "right": TEXT}
_WEIGHED = array(record(text=TEXT, weight=_SCORE))
_RANK_SUMS = array(record(purity_rank=NUMBER, pair_f1_rank=NUMBER, rank_sum=NUMBER))
_COMPARISON = record(
    measure=TEXT,
    chance=NUMBER,
    n_words=INTEGER,
    items=array(
        record(
            {"run": INTEGER, "model_number": INTEGER, "scores": mapping(_SCORE)},
            label=TEXT,
            score=NUMBER,
            interval=_INTERVAL,
            p=nullable(NUMBER, "Of the claim that nothing beats it, adjusted for all pairs."),
        )
    ),
    best_set=array(INTEGER) | {"description": "Those that cannot be told from the best."},
    held_out=nullable(NUMBER, "The score on each word of what is best on the other words."),
    effects=array(
        record(
            option=TEXT,
            values=array(record(value={}, n=INTEGER, mean=NUMBER, effect=NUMBER, interval=_INTERVAL)),
        )
    ),
)

RESULT_SCHEMAS: dict[str, JsonSchema] = {
    "Metrics": record(
        items=array(
            record(
                _METRIC_EXTRAS, run=INTEGER, label=TEXT, model=nullable(OBJECT), algorithm=OBJECT, **_SCORES
            )
        ),
        total=INTEGER,
        partial=BOOLEAN,
        average=TEXT,
        baselines=mapping(mapping(nullable(NUMBER))),
    ),
    "Assignments": record(
        items=array(
            record(id=TEXT, lemma=TEXT, sense=nullable(TEXT), cluster=nullable(INTEGER), confidence=_SCORE)
        ),
        total=INTEGER,
        partial=BOOLEAN,
    ),
    "KeyWord": record(word=TEXT, lines=INTEGER, precision=NUMBER, recall=NUMBER),
    "NumberedModel": record(model_number=INTEGER, label=TEXT, model=OBJECT),
    "Projection": record(
        items=array(record(**_LINE, variables=mapping(TEXT), x=_SCORE, y=_SCORE)),
        total=INTEGER,
        stress=_SCORE,
    ),
    "ExplainedLine": record(
        **_LINE,
        variables=mapping(TEXT),
        left_words=_WEIGHED,
        right_words=_WEIGHED,
        neighbours=array(record(**_LINE, cosine=NUMBER)),
    ),
    "Cluster": record(
        lemma=TEXT,
        cluster=INTEGER,
        label=TEXT,
        size=INTEGER,
        senses=mapping(INTEGER),
        key_words=array(ref("KeyWord")),
        typical=array(record(**_LINE)),
    ),
    "Separability": record(
        items=array(
            record(
                {
                    "lemma": TEXT,
                    "sense": TEXT,
                    "id": TEXT,
                    "n_lines": INTEGER,
                    "stress": _SCORE,
                    **dict.fromkeys(BY_SENSE, _SCORE),
                },
                model_number=INTEGER,
                label=TEXT,
                model=OBJECT,
                space=TEXT,
                against=TEXT,
                coverage=_SCORE,
                **dict.fromkeys((*SEPARABILITY, *CHANCES), _SCORE),
            )
        ),
        total=INTEGER,
        partial=BOOLEAN,
    ),
    "Correlation": record(
        {"a": TEXT, "b": TEXT, "measure": TEXT, "spearman_interval": _INTERVAL},
        n=INTEGER,
        **dict.fromkeys(("spearman", "spearman_p", "pearson", "pearson_p"), _SCORE),
    ),
    "Analysis": record(
        conclusion=array(TEXT),
        level=NUMBER,
        runs=nullable(_COMPARISON, "By ARI."),
        models=nullable(_COMPARISON, "By kNN quality, on the lines that all ranked models cover."),
        rank_sums=record(runs=_RANK_SUMS, weightings=_RANK_SUMS, algorithms=_RANK_SUMS),
        correlations=array(ref("Correlation")),
        model_correlations=array(ref("Correlation")),
        model_distances=nullable(
            record(
                items=array(record(model_number=INTEGER, label=TEXT, medoid=INTEGER, point=array(NUMBER))),
                medoids=array(INTEGER),
                stress=NUMBER,
                matrix=array(array(_SCORE)),
            )
        ),
        notes=array(TEXT),
    ),
}
