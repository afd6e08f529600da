"""Scripts without spaces, letter case and encodings. The texts are model-written."""

import random

import pytest

from senseline import make_dataset, run_experiment
from senseline.corpus import get_analyser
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
    ("language", "encoding", "text"),
    [
        ("ja", "cp932", "駅の前で友達を待っています"),
        ("ja", "euc_jp", "駅の前で友達を待っています"),
        ("zh", "gb18030", "我们在河边的银行工作了很多年"),
        ("zh", "big5", "我們在河邊的銀行工作了很多年"),
        ("ko", "cp949", "우리는 강가에서 배를 기다렸다"),
        ("th", "cp874", "ฉันไปธนาคารเมื่อวานนี้"),
        ("tr", "cp1254", "Işığı söndürüp dışarı çıktı"),
        ("el", "cp1253", "Η γλώσσα της θάλασσας"),
        ("he", "cp1255", "הספר מונח על השולחן"),
        ("ar", "cp1256", "الكتاب على الطاولة"),
        ("lt", "cp1257", "Žąsys plaukė ežerų link"),
        ("fr", "cp1252", "Très près de la forêt à côté"),
        ("ru", "cp1251", "Старый замок стоял на горе"),
        ("pl", "cp1250", "Źdźbło trawy śliwą pachnie"),
    ],
)
def test_the_language_narrows_the_encodings(read, language, encoding, text):
    content = f"left,target,right\r\n{text},x,{text}\r\n".encode(encoding)
    assert read(content, language=language).occurrences[0].left == text


def test_a_tagger_finds_its_words_in_text_without_spaces():
    lexicon = Lexicon({"银行": {"银行": 1}}, "zh")
    assert list(lexicon.find("😀我们在银行工作")) == [("银行", 4, 6)]
