"""What counts as a form of a word."""

import fnmatch

import pytest

from benchmarks.forms import recall_and_precision
from senseline.corpus import Forms, Passage, word_forms
from tests.support.data import shared


def words_of(text, language):
    return word_forms(Passage(text, [0, len(text)], [0], [1]), language)


@pytest.mark.parametrize(
    ("language", "lemmas", "text", "found"),
    [
        ("en", "bear", "Bare feet bore him, and bears were born.", "bore bears born"),
        ("en", "haven,don,have,will", "I haven’t, don't, won't; we've a haven's", "have won't 've haven"),
        ("en", "haven,don,win,do", "I haven´t, don`t, don 't, won ' t", "do do"),
        ("de", "Tür,Herr", "Die Tuͤr des Herꝛn.", "Tuͤr Herꝛn"),
        ("de", "anfangen", "Er fing gestern an zu lesen.", "fing"),
        ("ru", "замок", "Старый зáмок.", "зáмок"),
        ("he", "בית", "לבית בבית", "לבית בבית"),
        ("en", "love,clock", "He lov'd it at six o'clock.", "lov'd"),
        ("en", "mouse,google,fly", "Mice googled what flew.", "Mice googled flew"),
        ("en", "bank", "The bank¹², bank3, 4banks, bank[5] and www.bank.org", "bank bank banks bank"),
        ("en", "office,first", "ﬁrſt of\xadfice, oﬃces", "ﬁrſt of\xadfice oﬃces"),
        ("de", "Schloß", "Das Schloss, Schlösser, das Schloß. Er schloss.", "Schloss Schlösser Schloß"),
        ("de", "straße,Masse", "Die Strassen und die Maße der Masse.", "Strassen Masse"),
        ("de", "leben", "Wir leben das Leben. Lebt wohl!", "leben Lebt"),
        ("de", "Schloss", "wir sehen das schloss", "schloss"),
        ("de", "aufhören", "Hör auf! Er hört, wenn er müde ist, auf. Sie hört auf ihn.", "Hör hört"),
        ("de", "waschen,atmen", "Sie wäscht, wir waschen. Er atmet das Atmen.", "wäscht waschen atmet"),
        ("de", "aufatmen,essen,weiß", "Wir atmen und haben weißes Brot gegessen.", "weißes gegessen"),
        ("nl", "snijden,afstaan", "Hij heeft daar gestaan en brood gesneden.", "gesneden"),
        ("nl", "aanbieden,staatsprijs", "De Staatsprijs is aangeboden.", "Staatsprijs aangeboden"),
        ("bg", "падна", "Той ще падне.", "падне"),
        ("pt", "adiar", "Foram adiados.", "adiados"),
        ("de", "Tier,Wert,Rezeption", "Der Werth der Thiere, ihre Reception.", "Werth Thiere Reception"),
        ("de", "sein,abgebrüht,Ort", "Mag er der abgebrühte North seyn.", "abgebrühte seyn"),
        ("nl", "gekleurd,herstructureren", "Gekleurde, geherstructureerd", "Gekleurde geherstructureerd"),
        ("ru", "висеть,врать,хлеб", "Висящие часы врали про хлѣбъ.", "Висящие врали хлѣбъ"),
        ("en", "'s", "The crane's leg", "'s"),
        ("de", "hören", "Er hört nun auf und geht. Sie hörte auf ihn.", "hörte"),
        ("nl", "opbellen", "Ik bel je morgen op. Hij belt op maandag.", "bel"),
        ("fr", "oeuvre,eau,hui", "L'œuvre, les oeuvres, d’eau aujourd'hui", "œuvre oeuvres eau"),
        ("es", "decir,poner", "Díselo, dime, dicho, poniéndose.", "Díselo dime dicho poniéndose"),
        ("es", "ayudar,ver", "La ayuda de la vela. Se ayuda al verlo.", "ayuda verlo"),
        ("it", "dare", "Voglio darglielo, dandolo a te.", "darglielo dandolo"),
        ("it", "dire,andare,dare", "Dimmi dillo vattene dallo Daglielo", "Dimmi dillo vattene Daglielo"),
        ("es", "sentar,canción", "Siéntese y sentaos. LA CANCION", "Siéntese sentaos CANCION"),
        ("el", "οδός,άνθρωπος", "ΟΔΟΣ ΑΝΘΡΩΠΩΝ, η οδός", "ΟΔΟΣ ΑΝΘΡΩΠΩΝ οδός"),
        ("fr", "école,élève,marché", "Ecole des ELEVES. MARCHE, ecole", "Ecole ELEVES"),
        ("pt", "fazer", "Vou fazê-lo e faz-se.", "fazê-lo faz"),
        ("ru", "ёлка", "Под елкой и ё\u0301лки.", "елкой ё\u0301лки"),
        ("uk", "м’яч", "Грати мʼячем, м'ячі.", "мʼячем м'ячі"),
        ("fa", "کتاب", "اين كتاب و کتاب\u200cها", "كتاب کتاب\u200cها"),
        ("ar", "مدرسة", "وبالمدرسة ومدرستهم للمَدْرَسَةِ", "وبالمدرسة ومدرستهم للمَدْرَسَةِ"),
        ("he", "בית,ספר", "ובבית שבביתו, כשהבית מספר", "ובבית שבביתו כשהבית"),
        ("ja", "書く,勉強する", "手紙を書いた。書類は書かない。毎日勉強しました。", "書い 書か 勉強し"),
        ("zh", "银行", "我们都在这家银 行工作了很多年", "银 行"),
    ],
)  # fmt: skip
def test_forms_are_found_and_an_index_leads_to_them(language, lemmas, text, found):
    if language == "ja":
        pytest.importorskip("sudachidict_small", reason="It needs the extra `japanese`.")
    forms = Forms(lemmas, None)
    forms.use_language(language)
    hits = forms.find(text, range(len(text)))
    assert " ".join(text[start:end] for start, end, _ in hits) == found
    keys = {word.start: word.keys for word in words_of(text, language)}
    assert all(any(fnmatch.filter(keys[hit.start], key) for key in forms.keys) for hit in hits)


@pytest.mark.parametrize(
    ("language", "text", "lemmas"),
    [
        ("en", "She won't have won bare mice", "she will have win bare mouse"),
        ("de", "Die Häuser fangen zu leben an.", "der Haus anfangen zu leben an"),
        ("de", "Wir waschen und atmen", "wir waschen und atmen"),
        ("de", "Abwesende", "abwesend"),
        ("nl", "Staatsprijs uitgebreid zondagavond", "staatsprijs uitbreiden zondagavond"),
        ("es", "Quiero dárselo", "querer dar"),
        (None, "Some Words", "some words"),
    ],
)
def test_the_lemma_for_a_word_list(language, text, lemmas):
    assert " ".join(word.lemma for word in words_of(text, language)) == lemmas


@pytest.mark.parametrize("layout", [" ".join, "\n".join])
def test_a_form_can_be_dropped_or_added(read, layout):
    dataset = read(layout(["Bore", "bears", "bare", "born"]), forms="bear: -bore +bare", language="en")
    assert dataset.info.forms[0].counted == {"bare": 1, "bears": 1, "born": 1}


@pytest.mark.parametrize(
    ("language", "recall", "precision"),
    [("en", 0.97, 0.96), ("de", 0.97, 0.96), ("es", 0.97, 0.96), ("ar", 0.9, 0.9), ("ja", 0.9, 0.9)],
)
def test_the_commonest_nouns_and_verbs_of_a_treebank(language, recall, precision):
    shared("treebanks")
    if language == "ja":
        pytest.importorskip("sudachidict_small", reason="It needs the extra `japanese`.")
    found = recall_and_precision(language)
    assert (found[0] >= recall, found[1] >= precision) == (True, True), found
