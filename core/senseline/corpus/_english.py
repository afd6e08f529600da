"""English forms that a lemmatiser takes for words of their own, such as "serving" and "left"."""

import re

_HOMOGRAPHS = {
    "bear": ("bore", "born"), "bind": ("bound",), "bite": ("bit",), "fall": ("fell",), "feel": ("felt",),
    "find": ("found",), "grind": ("ground",), "leave": ("left",), "lie": ("lay", "lain"), "rise": ("rose",),
    "see": ("saw",), "shoot": ("shot",), "think": ("thought",), "wind": ("wound",), "break": ("broke",),
    "speak": ("spoke",), "steal": ("stole",), "drink": ("drunk",), "light": ("lit",), "smell": ("smelt",),
    "dive": ("dove",), "tear": ("tore",), "drive": ("drove",), "lose": ("lost",), "bend": ("bent",),
    "lend": ("lent",), "spell": ("spelt",), "good": ("better", "best"), "bad": ("worse", "worst"),
    "go": ("gone",), "ring": ("rung",), "shake": ("shook",), "win": ("won",), "axis": ("axes",),
    "datum": ("data",),
}  # fmt: skip


def inflections(word: str) -> set[str]:
    """What the word's forms would be as a regular noun or verb."""
    if not (word.isascii() and word.isalpha()) or len(word) < 2:
        return set()
    forms = {*_HOMOGRAPHS.get(word, ()), re.sub("fe?$", "ves", word)}
    if re.search("[^aeiou]y$", word):
        return forms | {f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"}
    forms.add(f"{word}es" if re.search("(?:[sxz]|[cs]h)$", word) else f"{word}s")
    if len(word) == 2 or (len(word) == 3 and word.endswith("ee")):  # "bed" and "seed" are no past forms
        return forms | {f"{word}ing"}
    if word.endswith("e"):
        return forms | {f"{word}d", re.sub("(?<![eoy])e$", "", re.sub("ie$", "y", word)) + "ing"}
    stems = {word}
    if re.search("(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$", word):  # "hopping" always doubles, "labeling" may not
        stems = {word + word[-1]} | (stems if len(re.findall("[aeiouy]+", word)) > 1 else set())
    return forms | {stem + ending for stem in stems for ending in ("ed", "ing")}
