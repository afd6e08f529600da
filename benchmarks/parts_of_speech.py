"""How often a line gets its part of speech, for forms that have several."""

from collections import Counter

import numpy as np

from senseline.corpus import WORD_CLASSES
from tools.parts_of_speech import scored_words, train, vectors

_DATA = {"semcor": "en", "en_pud": "en", "de_pud": "de", "es_pud": "es"}


def parts_of_speech():
    """The English words were left out of training, and for another language all its lines are."""
    print("| data | words | lines | the word's commonest | the classifier |")
    for name, language in _DATA.items():
        classifier, words, found = train(without="" if language == "en" else name), scored_words(name), []
        for lines, scored in words:
            texts, true = [x.text for x in lines], np.array([x.part_of_speech for x in lines])
            chances = classifier.probabilities(vectors(lines), texts, lines[0].lemma, language)
            guesses = Counter(true).most_common(1)[0][0], np.array(WORD_CLASSES)[chances.argmax(axis=1)]
            found.append(np.array([guess == true for guess in guesses])[:, scored])
        right = np.hstack(found)
        print(
            f"| {name} | {len(words)} | {right.shape[1]:,} |",
            *(f"{x:.1%} |" for x in right.mean(axis=1)),
            flush=True,
        )
