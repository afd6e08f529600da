"""Examples for the OpenAPI document, by the name of their schema. A test holds them to it."""

from typing import Any

EXAMPLES: dict[str, Any] = {
    "NewDataset": {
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
    },
    "Spec": {
        "dataset": "5f1c0a7e9b3d2c48",
        "models": [{"type": "bow", "window": [5, 20], "weighting": "pmi"}],
        "algorithms": [{"type": "rbr", "criterion": ["i2", "h2"]}, {"type": "agglo"}],
    },
    "Assignments": {
        "items": [{"id": "1", "lemma": "crane", "sense": "bird", "cluster": 0, "confidence": 0.97}],
        "total": 1,
        "partial": False,
    },
    "NewLabels": {"annotator": "a", "labels": [{"id": "1", "sense": "bird"}]},
    "TaggerSpec": {"dataset": "5f1c0a7e9b3d2c48", "model": "classic"},
    "NewLines": {
        "occurrences": [{"lemma": "crane", "left": "Two", "target": "cranes", "right": "flew south."}]
    },
    "NewKey": {"name": "dashboard"},
    "Selection": {"lemma": "crane", "ids": ["1", "2"]},
    "Ranking": {"ranking": ["bow(pmi, window=5)", "bow(tfidf, window=5)", "bow(pmi, window=20)"]},
    "Problem": {
        "type": "about:blank",
        "title": "Unprocessable Entity",
        "status": 422,
        "code": "unknown_name",
        "detail": "Unknown layer 'frist'. Did you mean 'first'? Choose from: all, first.",
        "field": "algorithms[0].layer",
        "choices": ["all", "first"],
    },
}
