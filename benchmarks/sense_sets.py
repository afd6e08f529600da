"""What a sense set adds to its clusters, on words that the adapters were not trained on."""

from collections import Counter, defaultdict

import numpy as np
from sklearn.metrics import adjusted_rand_score, roc_auc_score

from benchmarks.senses import LANGUAGES, unseen_lines
from senseline import fit_tagger, induce_senses, make_dataset

_SETS = ("senseval2", "dutch", "russian", "german-defined")
_LABELS = 10


def _by_word(items):
    found = defaultdict(list)
    for item in items:
        found[item["lemma"]].append(item)
    return found.values()


def _ari(lines, gold):
    """The mean over words, of the lines that got no label."""
    words = _by_word(x for x in lines if gold[x["id"]] and x["basis"] != "label")
    return np.mean(
        [adjusted_rand_score([gold[x["id"]] for x in own], [x["sense"] for x in own]) for own in words]
    )


def _meanings(lines, gold):
    """By lemma and sense, the commonest gold sense of its lines."""
    votes = defaultdict(Counter)
    for x in lines:
        votes[x["lemma"], x["sense"]].update(filter(None, [gold[x["id"]]]))
    return {key: own.most_common(1)[0][0] for key, own in votes.items() if own}


def sense_sets():
    """Lines that fit no proposal, and ten labels with the proposals and without them."""
    print("Missed senses, flagged, rightly so, AUC; ARI of proposals, with labels, of labels alone")
    for name in _SETS:
        rows = list(unseen_lines(name))
        gold = {row["id"]: row["sense"] for row in rows}
        dataset = make_dataset([row | {"sense": None} for row in rows], language=LANGUAGES[name])
        sets = induce_senses(dataset)
        meanings = _meanings(lines := sets.assignments(), gold)
        found = {(lemma, sense) for (lemma, _), sense in meanings.items()}
        scored = [x for x in lines if gold[x["id"]]]
        missed = np.array([(x["lemma"], gold[x["id"]]) not in found for x in scored])
        flagged = {x["id"] for group in sets.new_senses() for x in group["lines"]}
        is_flagged = np.array([x["id"] in flagged for x in scored])
        auc = roc_auc_score(missed, [x["fits_none"] or 0 for x in scored])

        # The user calls a sense by its proposal's name, if it has one.
        names = {(lemma, sense): own for (lemma, own), sense in reversed(meanings.items())}
        tagger = fit_tagger(dataset)
        for learner, called in ((sets, names), (tagger, {})):
            queue = (x for x in learner.queue(_LABELS) if gold[x["id"]])
            learner.label({x["id"]: called.get((x["lemma"], gold[x["id"]]), gold[x["id"]]) for x in queue})
        alone = [x | {"basis": x["sense"] and "label", "sense": x["suggested"]} for x in tagger.assignments()]
        scores = (missed.mean(), is_flagged.mean(), missed[is_flagged].mean(), auc)
        scores += tuple(_ari(own, gold) for own in (lines, sets.assignments(), alone))
        print(name, *(f"{score:.2f}" for score in scores))
