import gzip
import io
import tarfile

import pytest
import wn
from click.testing import CliRunner

from senseline.dictionaries import Credit, WordnetUnavailableError, open_wordnets
from senseline_service.cli._models import models
from tests.support.data import WORDNET
from tests.support.servers import free_port
from tests.support.wordnets import serving, use_real_wordnets


def test_english_senses_come_in_order_with_their_credit(monkeypatch, tmp_path):
    use_real_wordnets(monkeypatch, tmp_path, "oewn")
    wordnets = open_wordnets("en")
    season, coil, fountain, *_ = (x for x in wordnets.senses("spring") if x.part_of_speech == "noun")
    assert season.definition.startswith("the season of growth")
    assert (season.broader[0], season.rank) == ("season", 0)
    assert coil.definition.startswith("a metal elastic device")
    assert fountain.synonyms[0] == "fountain"
    licence = "https://creativecommons.org/licenses/by/4.0"
    assert season.source == Credit("wordnet", "Open English Wordnet 2024", licence)
    assert wordnets.own.has(["Spring", "drawing_room", "sprung"]) == [True, True, False]


def test_a_name_is_no_sense_of_the_common_word():
    town = [
        [x.definition for x in open_wordnets("en").senses(word)].count("a town")
        for word in ("spring", "Spring")
    ]
    assert town == [0, 1]


def test_dutch_and_polish_borrow_the_english_definitions(monkeypatch, tmp_path):
    use_real_wordnets(monkeypatch, tmp_path, "oewn", "omw-nl", "omw-pl")
    sofa = next(x for x in open_wordnets("nl").senses("bank") if x.definition.startswith("an upholstered"))
    assert "sofa" in sofa.synonyms
    assert (sofa.source.language, sofa.rank) == ("en", None)
    assert sofa.source.title == "Open English Wordnet 2024, through Open Dutch WordNet 2.0"
    assert "by/4.0 and https://creativecommons.org/licenses/by-sa/4.0" in sofa.source.licence
    assert len(open_wordnets("pl").senses("zamek")) == 3
    use_real_wordnets(monkeypatch, tmp_path, "omw-nl")
    with pytest.raises(WordnetUnavailableError, match="needs the English wordnet"):
        open_wordnets("nl")


@pytest.mark.parametrize(
    ("setting", "language", "cause"),
    [
        ("none", "en", "turns wordnets off"),
        (str(WORDNET), None, "language is not known"),
        (str(WORDNET), "fi", "names no wordnet for the language fi"),
        ("absent.xml", "en", "absent.xml, which cannot be read"),
        (__file__, "en", "no wordnet in WN-LMF"),
        ("", "tlh", "no open wordnet"),
    ],
)
def test_the_lack_of_a_wordnet_has_its_cause(monkeypatch, setting, language, cause):
    monkeypatch.setenv("SENSELINE_WORDNETS", setting)
    with pytest.raises(WordnetUnavailableError, match=cause):
        open_wordnets(language)


@pytest.fixture
def download_from(monkeypatch, tmp_path):
    """It puts local addresses in the place of the English wordnet's."""

    def redirect(*urls):
        monkeypatch.setitem(wn.config.index["oewn"]["versions"]["2024"], "resource_urls", list(urls))
        monkeypatch.delenv("SENSELINE_WORDNETS", raising=False)

    monkeypatch.setenv("SENSELINE_CACHE_DIR", str(tmp_path))
    return redirect


def _package():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:xz") as archive:
        archive.add(WORDNET, "toy/toy.xml")
    return packed.getvalue()


@pytest.mark.parametrize("content", [gzip.compress(WORDNET.read_bytes()), _package()], ids=["gzip", "tar"])
def test_the_first_use_downloads_once(download_from, content):
    asked = []
    with serving(lambda x: (asked.append(x.path) or (200 if x.path == "/mirror" else 404), [content])) as url:
        download_from(f"{url}/gone", f"{url}/mirror")
        assert [len(open_wordnets("en").senses("spring")) for _ in range(2)] == [4, 4]
    assert asked == ["/gone", "/mirror"]


def test_a_failed_download_is_not_repeated_for_each_word_but_on_request(download_from):
    download_from(f"http://127.0.0.1:{free_port()}/")
    with pytest.raises(WordnetUnavailableError, match="senseline models download --language en"):
        open_wordnets("en")
    replies = [gzip.compress(WORDNET.read_bytes())[:size] for size in (None, 300)]
    with serving(lambda _: (200, [replies.pop()])) as url:
        download_from(url)
        with pytest.raises(WordnetUnavailableError):
            open_wordnets("en")
        assert len(replies) == 2
        cut, whole = (CliRunner().invoke(models, ["download", "--language", "English"]) for _ in range(2))
    assert (cut.exit_code, whole.exit_code) == (1, 0)
    assert "no wordnet in WN-LMF" in cut.output
    assert "Toy Wordnet 1" in whole.output
    assert open_wordnets("en").senses("spring")
