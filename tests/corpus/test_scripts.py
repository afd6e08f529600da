"""Scripts without spaces, letter case and encodings. The texts are model-written."""

import random

import pytest

from senseline import make_dataset, run_experiment
from senseline.corpus import get_analyser, parse_language
from senseline.tagging import Lexicon

TOPICS = {
    "zh": ("打", "电话 手机 号码 朋友 晚上 妈妈", "篮球 比赛 球场 运动 学生 体育"),
    "ja": ("かける", "電話 番号 携帯 友達 会社 連絡", "眼鏡 視力 新聞 読書 老人 黒板"),
    "th": ("ขัน", "ไก่ เช้า เสียง ฟาร์ม ตื่น นก", "น้ำ ตัก อาบ ห้อง ถัง ล้าง"),
}


def bases(text, language=None):
    return [token[0] for token in get_analyser("auto", language).tokens(text)]


@pytest.mark.parametrize("language", TOPICS)
@pytest.mark.parametrize("declared", [True, False])
def test_count_models_tell_senses_apart_without_spaces(language, declared):
    (word, *topics), rng = TOPICS[language], random.Random(0)
    lines = [
        {"lemma": word, "target": word, "sense": str(sense)}
        | {side: "".join(rng.sample(topic.split(), 3)) for side in ("left", "right")}
        for sense, topic in enumerate(topics)
        for _ in range(15)
    ]
    spec = {"models": [{"type": "bow"}], "algorithms": [{"type": "rbr"}], "k": 2}
    results = run_experiment(make_dataset(lines, language=language if declared else None), spec)
    assert results.metrics()[0]["ari"] == 1


def test_words_and_sentences_are_segmented_unless_a_tool_has_done_it():
    assert bases("银行工作。喜欢iPhone") == ["银行", "工作", "", "喜欢", "iphone"]
    assert bases("中华人民共和国 的 河边 很 美") == ["中华人民共和国", "的", "河边", "很", "美"]


def test_vowel_signs_stay_in_their_words():
    assert bases("বাংলা ভাষা, தமிழ் மொழி") == ["বাংলা", "ভাষা", ",", "தமிழ்", "மொழி"]


def test_lower_case_depends_on_the_language():
    assert bases("IŞIK İz", "az") == ["ışık", "iz"]
    assert bases("IŞIKLAR", "tr") == ["ışık"]
    assert bases("IDEA", "en") == ["idea"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp932", "駅の前で友達を待っています"),
        ("euc_jp", "駅の前で友達を待っています"),
        ("gb18030", "我们在河边的银行工作了很多年"),
        ("big5", "我們在河邊的銀行工作了很多年"),
        ("cp949", "우리는 강가에서 배를 기다렸다"),
        ("cp874", "ฉันไปธนาคารเมื่อวานนี้"),
        ("cp1254", "Işığı söndürüp dışarı çıktı"),
        ("cp1253", "Η γλώσσα της θάλασσας"),
        ("cp1255", "הספר מונח על השולחן"),
        ("cp1256", "الكتاب على الطاولة"),
        ("cp1257", "Žąsys plaukė ežerų link"),
        ("cp1252", "Très près de la forêt à côté"),
        ("cp1251", "Старый замок стоял на горе"),
        ("cp1250", "Źdźbło trawy śliwą pachnie"),
        ("iso8859_2", "Źdźbło trawy śliwą pachnie"),
        ("mac_roman", "Die Tür öffnet sich für die Gäste"),
    ],
)
def test_encodings_are_detected(read, encoding, text):
    content = f"left,target,right\r\n{text},x,{text}\r\n".encode(encoding)
    assert read(content).occurrences[0].left == text


@pytest.mark.parametrize("kilobytes", [3, 300, 2_100])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Très près de la forêt à côté"),
        ("cp1251", "Старый замок стоял на горе"),
        ("utf-16-le", "Źdźbło trawy śliwą pachnie"),
    ],
)
def test_the_first_accent_may_come_late(read, kilobytes, encoding, text):
    content = f"It is {'x' * 992}.\n" * kilobytes + f"\n{text} seal.\n" * 30
    assert read(content.encode(encoding), lemmas="seal", language="xx").occurrences[0].left == text


def test_text_that_starts_as_ascii_goes_on_as_utf8(read):
    text = f"It is {'x' * 993}.\n" * 2_100 + "A naïve seal."
    assert read(text, lemmas="seal", language="xx").occurrences[0].left.endswith("naïve")


@pytest.mark.parametrize(
    ("given", "code"),
    [("eng", "en"), ("English", "en"), ("ger", "de"), ("Deutsch", "de"), ("pt-BR", "pt"), ("grc", "grc")],
)
def test_a_language_by_any_code_or_name(given, code):
    assert parse_language(given) == code


def test_a_tagger_finds_its_words_in_text_without_spaces():
    lexicon = Lexicon({"银行": {"银行": 1}}, "zh")
    assert list(lexicon.find("😀我们在银行工作")) == [("银行", 4, 6)]
