"""What counts as the text of a document."""

import json

import pytest

from senseline import InputError, read_dataset
from tests.support.documents import DOCUMENTS, FIRST, SECOND, e_book, pdf, tei, word_file, word_markup
from tests.support.formats import codes, fields, workbook, zip_of


@pytest.fixture
def lines(read):
    """Each as its text, with the target in brackets, and then the variables that are asked for."""

    def lines(content, *variables, lemmas="crane", language="en", **options):
        found = read(content, lemmas=lemmas, language=language, **options).occurrences
        assert len({line.id for line in found}) == len(found)
        texts = [f"{line.left} [{line.target}] {line.right}".strip() for line in found]
        values = [[line.variables.get(name) for name in variables] for line in found]
        return [(text, *own) for text, own in zip(texts, values, strict=True)] if variables else texts

    return lines


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_format_gives_the_same_lines(read, name):
    dataset = read(DOCUMENTS[name], lemmas="crane", language="en", sentences=0)
    assert [line[:3] for line in fields(dataset)] == [
        ("A", "crane", "stood in the marsh."),
        ("Two", "cranes", "lifted the beam."),
    ]
    assert (dataset.info.format, dataset.info.warnings) == (name, [])


def test_word_names_its_author_only_with_a_title(lines):
    assert lines(
        word_file("Birds", FIRST, title="Marshes", author="A. Reed"), "author", "title", "paragraph"
    ) == [("A [crane] stood in the marsh.", "A. Reed", "Marshes", "2")]
    assert lines(word_file(FIRST, author="Office PC"), "author", "year")[0][1:] == (None, None)


def test_word_with_tracked_changes_fields_boxes_and_notes(lines):
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run('A boxed crane.')}</w:p></w:txbxContent>"
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('The cr')}<w:r><w:instrText>REF crane</w:instrText>"
        f"</w:r>{run('ane')}<w:r><w:tab/><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>"
        f"<w:p><w:moveFrom>{run('old crane')}</w:moveFrom><w:ins>{run('flew.')}</w:ins></w:p>"
    )
    assert lines(word_markup(body, footnotes=f"<w:p>{run('On cranes.')}</w:p>")) == [
        "The [crane] flew.",
        "A boxed [crane] .",
        "On [cranes] .",
    ]


def test_an_e_books_metadata_and_copy_protection(lines):
    metadata = (
        '<dc:title>Marshes</dc:title><dc:creator>A. Reed</dc:creator><dc:creator role="trl">B</dc:creator>'
        '<dc:date event="conversion">2020</dc:date><dc:date>1901-05-01</dc:date>'
    )
    book = e_book({"a": '<p>A <span epub:type="pagebreak">7</span>crane’s leg.</p>'}, metadata)
    assert lines(book, "author", "title", "year") == [("A [crane] ’s leg.", "A. Reed", "Marshes", "1901")]
    with pytest.raises(InputError, match="DRM"):
        lines(e_book({"a": "x"}, encryption='<a><CipherReference URI="book/text/a%20.xhtml"/></a>'))


def test_a_pdf_runs_on_across_its_pages(read, lines):
    head, full = "Journal of Cranes {}", "We waited by the river all through the night, and at"
    content = pdf(
        [head.format(1), "Waiting", full, "dawn we saw what we had come for, which was a", "1"],
        [head.format(2), "crane, and a well-known one. Not long after, the cra-", "nes left.", "2"],
        None,
        [head.format(4), SECOND],
    )
    first, second, third = lines(content, "page", sentences=0)
    assert first == (
        f"{full} dawn we saw what we had come for, which was a [crane] , and a well-known one.",
        "2",
    )
    assert (second, third[1]) == (("Not long after, the [cranes] left.", "2"), "4")
    assert "lines.txt, page 3" in read(content, lemmas="crane", language="en").info.warnings[0]


def test_a_pdf_with_no_text_is_refused_with_the_cause_or_skipped_in_a_folder(read):
    with pytest.raises(InputError, match=r"a PDF with no text layer.*OCR"):
        read(pdf(None), lemmas="crane")
    with pytest.raises(InputError, match="a PDF that cannot be opened"):
        read(b"%PDF-1.7\nx", lemmas="crane")
    dataset = read(zip_of({"a.pdf": pdf(None), "b.txt": FIRST}), lemmas="crane", language="en")
    assert "a.pdf (a PDF with no text layer" in dataset.info.warnings[0]


@pytest.mark.parametrize("limit", ["_MAX_SECONDS", "_MAX_MEMORY", "MAX_WRITTEN"])
def test_a_pdf_is_read_within_limits(read, monkeypatch, limit):
    monkeypatch.setattr(f"senseline.corpus.readers._unpacking.{limit}", 0)
    with pytest.raises(InputError, match="Written out, the PDF"):
        read(DOCUMENTS["pdf"], lemmas="crane")


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ('<p>The cra<lb break="no"/>\n ne flew.</p>', "The [crane] flew."),
        ('<p>The cra-\n<lb break="no"/>ne flew.</p>', "The [crane] flew."),
        ("<p>The cra-<lb/>\nne<lb/>flew.</p>", "The [crane] flew."),
        ('<p>The <fw>Cranes</fw><pb n="2"/>crane<note>A bird.</note> flew.</p>', "The [crane] flew."),
        (
            "<p>The <choice><sic>a</sic><corr>crane</corr></choice> <del>b</del>flew.</p>",
            "The [crane] flew.",
        ),
        ('<p>The cra<g ref="char:EOLhyphen"/>\nne<pause/>flew.</p>', "The [crane] flew."),
        ("<p>The <app><rdg>crane</rdg><rdg>stork</rdg></app> flew.</p>", "The [crane] flew."),
        ("<p>The <app><lem>crane</lem><rdg>cranes</rdg></app> flew.</p>", "The [crane] flew."),
        ("<p>The <choice><seg>crane</seg><seg>s</seg></choice> flew.</p>", "The [crane] flew."),
        ('<l>The crane<hi rend="sup">a</hi> <stage>aside</stage> flew.</l>', "The [crane] ᵃ flew."),
        ("<zone><line>The crane</line><line>flew.</line></zone>", "The [crane] flew."),
        ("<lg><l>The crane</l><l>flew.</l></lg><p>It rained.</p>", "The [crane] flew."),
        ("<s><w>The</w><w>crane</w><w>flew</w><pc>.</pc></s>", "The [crane] flew."),
    ],
)
def test_tei(lines, body, line):
    assert lines(tei(body)) == [line]


def test_each_text_of_a_tei_corpus_has_its_own_header(lines):
    def header(name, source):
        return (
            f"<titleStmt><title>On {name}s</title>"
            f"<author><forename>A.</forename><surname>{name}</surname></author>"
            f"</titleStmt><publicationStmt><date>2019</date></publicationStmt><sourceDesc>{source}</sourceDesc>"
        )

    texts = tei(f'<pb n="iv"/><p>{FIRST}</p>', header("Reed", '<date when="1851-02">spring</date>'))
    texts += tei(f"<p>{SECOND}</p>", header("Rush", ""))
    content = f"<teiCorpus><teiHeader>{header('All', '')}</teiHeader>{texts}</teiCorpus>"
    assert [line[1:] for line in lines(content, "author", "title", "year", "page", "document")] == [
        ("A. Reed", "On Reeds", "1851", "iv", "lines.txt"),
        ("A. Rush", "On Rushs", "2019", None, "lines.txt:2"),
    ]


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0"?>'])
def test_other_xml(lines, declaration):
    content = (
        f'{declaration}<crane><doc year="1990"><author>Reed</author><h>Birds</h>'
        "<para>A <x>cr</x>ane\nflew.</para>"
        '</doc><doc year="2020">News\n\nThe <a href="crane">crane</a> fell.</doc></crane>'
    )
    assert lines(content, "year", "author") == [
        ("A [crane] flew.", "1990", "Reed"),
        ("The [crane] fell.", "2020", None),
    ]


def test_xml_expands_and_fetches_nothing(lines, tmp_path):
    (tmp_path / "other").write_text("crane")
    entities = f'<!DOCTYPE TEI [<!ENTITY a "crane"><!ENTITY b SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    assert lines(entities + tei("<p>&a; &b; crane &eacute;</p>")) == ["&a; &b; [crane] é"]


def test_a_web_page(lines):
    page = (
        '<!-- saved --><html><head><meta name="author" content="Reed">'
        '<meta name="DC.date" content="1 May 1999">'
        "<title>Cranes</title><style>.crane {}</style></head><body><nav>Cranes</nav><script>crane()</script>"
        '<ul><li>Birds<li>A <a href="/crane">crane</a><sup>12</sup><br>flew &amp; sang<br><br>Far off.</ul>'
    )
    assert lines(page, "author", "title", "year") == [("A [crane] ¹² flew & sang", "Reed", "Cranes", "1999")]


@pytest.mark.parametrize(
    "content",
    [
        "WEBVTT\n\nNOTE a crane\n\nc1\n01:02.000 --> 01:03.000 line:0\n<v Al>We saw\n\n"
        "01:04.000 --> 01:05.000\na crane.",
        "1\r\n00:01:02,000 --> 00:01:03,000\r\n{\\an8}We saw\r\n\r\n"
        "2\r\n00:01:04,000 --> 00:01:05,000\r\na crane.",
        "1\n0:1:2,5 --> 0:1:3,0\n\nWe saw\n2\n00:01:04 --> 00:01:05\na crane.",
        "0:01:02.000,0:01:03.000\nWe saw\n\n0:01:04.000,0:01:05.000\na crane.\n",
        "[01:02.000 --> 01:03.000]  We saw\n[01:04.000 --> 01:05.000]  a crane.\n",
        "[Script Info]\nTitle: crane\n\n[Events]\n"
        "Dialogue: 0,0:01:04.00,0:01:05.00,A,,0,0,0,,We saw\\Na {\\i1}crane.",
    ],
)
def test_subtitles(lines, content):
    assert lines(content, "time") == [("We saw a [crane] .", "00:01:04")]


@pytest.mark.parametrize(
    "value",
    [
        [{"year": 1990, "text": FIRST}],
        {"count": 1, "articles": [{"meta": {"year": 1990}, "Content": FIRST}]},
        {"data": {"items": [{"year": 1990, "text": FIRST}]}},
        [{"title": "It has no text yet", "text": None}, {"year": 1990, "text": FIRST}],
        {"text": {"0": "Birds", "1": FIRST}, "year": {"0": 1980, "1": 1990}},
        {"text": ["Birds", FIRST], "year": [1980, 1990]},
        {"columns": ["text", "year"], "index": [0], "data": [[FIRST, 1990]]},
        [{"year": 1990, "content": {"rendered": f"<blockquote>{FIRST}<script>crane()</script>"}}],
        {"year": 1990, "paragraphs": ["Birds", FIRST]},
        {"a": {"year": 1990, "title": "Birds", "story": FIRST}},
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_json(lines, value, indent):
    assert lines(json.dumps(value, indent=indent), "year") == [("A [crane] stood in the marsh.", "1990")]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("A crane of the mar-\nket was well-\nknown", "A [crane] of the market was well-known"),
        ("A crane of the mar-\n\nket", "A [crane] of the market"),
        ("A cra=\nne sent an e-\nletter", "A [crane] sent an e-letter"),
        ("It ended.\n\n\f2\n\nON CRANES\n\nIt went on.\n\n\fON CRANES\n\n3\n\nIt ended.", "ON [CRANES]"),
        ("An Anglo-\nSaxon crane to over-\nlook", "An Anglo-Saxon [crane] to overlook"),
        ("A cra- ne, short- or long-legged", "A [crane] , short- or long-legged"),
        ("We saw a\n\n- 12 -\n\ncrane.", "We saw a [crane] ."),
        ("We saw a cra-\n\n12\n\n\fOF CRANES\n\nne.", "We saw a [crane] ."),
        ("We saw a\n\nOF CRANES 13\n\ncrane.", "We saw a [crane] ."),
        ("We saw a\n12\n\fcrane.", "We saw a [crane] ."),
        ("We waited by the river until we saw the\n\n\fSiberian crane, which had come back to\nits marsh.",
         "We waited by the river until we saw the Siberian [crane] , which had come back to its marsh."),
        ("The crane weighs\n\nW = m g (6)\n\nwhere m is mass.", "The [crane] weighs"),
        ("It ended.\n\nCranes in 1901\n\nIt began.", "[Cranes] in 1901"),
        ("The old crane was built in\n1901\nand is still in use today",
         "The old [crane] was built in 1901 and is still in use today"),
        ('A <a href="crane">crane</a>,<br />R&amp;D [Pg 4]at http://crane.org', "A [crane] , R&D at http://crane.org"),
        ('<s id="3">A crane.</s>', "A [crane] ."),
    ],
)  # fmt: skip
def test_plain_text(lines, text, line):
    assert lines(text) == [line]


def test_markdown(tmp_path):
    (tmp_path / "a.md").write_text(
        "---\nauthor: Reed\n---\n# Birds\nA **[crane](/crane)** ![crane](c.png)**fl**ew\\."
    )
    (line,) = read_dataset(tmp_path / "a.md", lemmas="crane", language="en").occurrences
    assert (line.left, line.right, line.variables["author"], line.variables["line"]) == (
        "A",
        "flew.",
        "Reed",
        "5",
    )


@pytest.mark.parametrize("layout", ["{}\n\n", "<p>{}</p>"])
def test_only_the_book_of_a_gutenberg_file_is_text(lines, layout):
    marker = "*** {} OF THIS PROJECT GUTENBERG EBOOK CRANES ***"
    parts = ["Title: Cranes", "Author: A. Reed", marker.format("START"), FIRST, marker.format("END"), SECOND]
    content = "<html>" * ("<" in layout) + "".join(map(layout.format, parts))
    assert lines(content, "author", "title") == [("A [crane] stood in the marsh.", "A. Reed", "Cranes")]


@pytest.mark.parametrize(
    "table",
    [
        {"about.csv": "file,author,date\nold/a.txt,Reed,1901-05-01\nb.xml,Rush,\n"},
        {"metadata.txt": "file\tauthor\tdate\na.pdf\tReed\t1901\nb.pdf\tRush\t\n"},
        {"meta.json": '{"a.txt": {"author": "Reed", "date": 1901}, "b.xml": {"author": "Rush"}}'},
        {"texts/index.tsv": "Corpus\n\nauthor\tdate\tid\nReed\t1901\tA\nRush\t\tb\n"},
        {
            "x.xlsx": workbook(
                a=[["date", "name", "author"], [1901, "C:\\texts\\old\\a.txt", "Reed"], ["", "b", "Rush"]]
            )
        },
    ],
)
def test_a_table_of_metadata(read, lines, table):
    own = "<titleStmt><author>Anon</author><title>Beams</title></titleStmt>"
    files = {"texts/old/a.txt": FIRST, "texts/b.xml": tei(SECOND, own), "texts/c.txt": "A crane."}
    assert [line[1:] for line in lines(zip_of(files | table), "author", "year", "title")] == [
        ("Rush", None, "Beams"),
        (None, None, None),
        ("Reed", "1901", None),
    ]
    assert codes(read(zip_of(files | table), lemmas="crane", language="en")) == {"metadata_missing"}


def test_a_table_of_speeches_gives_no_needless_warning(read):
    speech = "It rained all day. A crane met a crane."
    rows = "".join(f"{year},a_b_{name},{speech}\n" for year, name in ((1990, "reed"), (1991, "rush")))
    (warning,) = read(f"year,speaker,text\n{rows}", lemmas="crane", language="en").info.warnings
    assert warning.endswith("the repeats out: line 3 = line 2.")


def test_metadata_whose_ids_lost_their_zeros_in_a_spreadsheet(lines):
    files = {"001.txt": FIRST, "010.txt": SECOND, "a.csv": "id,year\n1,1901\n10,1910\n"}
    assert [year for _, year in lines(zip_of(files), "year")] == ["1901", "1910"]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK OF\nCRANES ***", "*** START: FULL LICENSE ***"),
        ("*END THE SMALL PRINT! FOR EBOOKS*Ver.02/11/02*END*", "The end of Project Gutenberg Etext"),
        (
            "*END*THE SMALL PRINT!*\n\nCranes.\n***START OF THE PROJECT GUTENBERG EBOOK***"
            "\n\nProduced by A\nCrane",
            "Ende dieses Projekt Gutenberg Etextes",
        ),
        (
            "To contact Project Gutenberg of Australia go to",
            "End of this Project Gutenberg of Australia eBook",
        ),
    ],
)
def test_other_wordings_of_gutenberg(lines, start, end):
    header = "Title: Marsh\n       Cranes\n\nOriginal publication: Hull: Reed, 1901"
    book = f"{header}\n\n{start}\n\n{FIRST}\n\n{end}\ncrane\n"
    assert lines(2 * book, "title", "year") == 2 * [("A [crane] stood in the marsh.", "Marsh Cranes", "1901")]


@pytest.mark.parametrize(
    "dated",
    [
        "<dc:identifier>http://www.gutenberg.org/1</dc:identifier><dc:date>2008-06-27</dc:date>",
        "<dc:date>0101-01-01T00:00:00+00:00</dc:date>",
    ],
)
def test_an_e_book_cites_neither_its_translator_nor_a_date_that_is_not_the_works(lines, dated):
    people = '<dc:creator>A</dc:creator><dc:creator id="b">B</dc:creator>'
    people += '<meta refines="#b" property="role">trl</meta>'
    assert lines(e_book({"a": FIRST}, people + dated), "author", "year")[0][1:] == ("A", None)


def test_tei_cites_the_first_edition_and_the_bare_name(lines):
    header = (
        "<titleStmt><author>Reed<idno>12</idno></author></titleStmt><sourceDesc><bibl><date>2004</date></bibl>"
        '<bibl><author>Reed <date when="1800"/></author><date>1851</date></bibl></sourceDesc>'
    )
    assert lines(tei(FIRST, header), "author", "year")[0][1:] == ("Reed", "1851")


def test_word_without_its_contents_hidden_text_and_note_marks(lines):
    def run(text, style=""):
        return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"

    contents = '<w:sdtPr><w:docPartGallery w:val="Table of Contents"/></w:sdtPr>'
    mark, hidden = run("a", '<w:vertAlign w:val="superscript"/>'), run(" crane", "<w:vanish/>")
    body = (
        f"<w:sdt>{contents}<w:sdtContent><w:p>{run('Cranes 3')}</w:p></w:sdtContent></w:sdt>"
        f"<w:p>{run('A crane')}{mark}{hidden}{run(' flew.')}</w:p>"
    )
    assert lines(word_markup(body)) == ["A [crane] ᵃ flew."]


def test_a_pdfs_footnote_does_not_interrupt_a_sentence(lines):
    first = [
        "We waited by the river all through the night, and at",
        "dawn we saw what we had come for, which was a cra-",
    ]
    content = pdf([*first, "1 A note on cranes."], ["ne, and a fine one."])
    content = b"\r\nNotice\n" + content.replace(b"12 Tf 72 730", b"09 Tf 72 730")
    assert lines(content, "page") == [
        (f"{' '.join(first)[:-4]}[crane] , and a fine one.", "1"),
        ("1 A note on [cranes] .", "1"),
    ]


def test_the_accents_of_a_pdf_from_tex(lines):
    info = b"9 0 obj\n<</Creator(TeX)>>\nendobj\ntrailer\n<</Info 9 0 R"
    content = pdf([r"A caf\302e."]).replace(b"trailer\n<<", info)
    assert lines(content, lemmas="café") == ["A [café] ."]


def test_a_saved_web_page(lines):
    page = '<html><p>A crane<sup><a>b</a></sup> <del>fell</del><i style="display: none">x</i>flew.'
    files = {"a.html": page, "a_files/a.css": ".crane { color: red }", "a_files/a.js": "var crane = 1;"}
    assert lines(zip_of(files)) == ["A [crane] ᵇ flew."]
    with pytest.raises(InputError, match="MHTML"):
        lines(f"From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\n{page}")


def test_a_record_of_xml_keeps_its_variables_and_loses_its_html(lines):
    text = '&lt;p class="crane"&gt;A crane.&lt;/p&gt;<list><item>Cranes</item></list>'
    item = f"<item><pubDate>1 May 1999</pubDate><body><text>{text}</text></body></item>"
    content = f"<?xml version='1.0'?><a>{item}</a>"
    assert lines(content, "year") == [("A [crane] .", "1999"), ("[Cranes]", "1999")]


def test_subtitles_that_count_frames(lines):
    assert lines("{10}{20}{y:i}We|saw\n{30}{}a crane.\n", "frame") == [("We saw a [crane] .", "30")]


def test_code_in_markdown_is_no_text(read):
    text = (
        "A crane.\n````python\ncrane()\n```\ncrane()\n````\n```\nTwo cranes\n```\n~~~ sh\ncrane\n~~~\nCranes."
    )
    dataset = read(zip_of({"a.md": text}), lemmas="crane", language="en")
    assert [line.variables["line"] for line in dataset.occurrences] == ["1", "8", "13"]
    assert codes(dataset) == {"markup_removed"}


def test_markdowns_items_and_rows_stand_apart(lines):
    text = "Birds\n- a crane\n  that flew\n2. two cranes\n\n| Bird | Count |\n|:--|--|\n| crane | 12 |"
    assert lines(zip_of({"a.md": text})) == ["a [crane] that flew", "two [cranes]", "[crane] 12"]


def test_an_unknown_element_at_the_start_of_a_line_goes_on_with_the_sentence(lines):
    body = "<para>We saw the\n<emphasis>crane</emphasis><footnote><para>Grey.</para></footnote> fly.</para>"
    assert lines(f"<?xml version='1.0'?><book>{body}</book>") == ["We saw the [crane] fly."]


def test_latex_is_refused(lines):
    with pytest.raises(InputError, match="LaTeX source"):
        lines(
            "% draft\n\\RequirePackage{a}\n\n\\documentclass{article}\n\\begin{table}A table.\\end{table}",
            lemmas="table",
        )


def test_menus_are_known_by_their_whole_name(lines):
    page = (
        '<html><ul id="main-menu"><li>Cranes</ul><div class="navbar">Cranes</div>'
        '<p role="contentinfo">Crane Ltd</p><div class="has-menu">A crane.</div>'
    )
    assert lines(page) == ["A [crane] ."]


def test_character_data_in_an_e_book(lines):
    assert lines(e_book({"a": "<p>A <![CDATA[crane]]><!-- crane --> flew.</p>"})) == ["A [crane] flew."]


def test_german_broke_ck_as_two_ks(lines):
    assert lines("Der Zuk-\nker und ein Ak-\nkord", lemmas="Zucker", language="de") == [
        "Der [Zucker] und ein Akkord"
    ]


_RUNS = (
    "<w:p><w:r><w:t>A cr</w:t></w:r><w:del><w:r><w:delText>ow</w:delText></w:r></w:del>"
    "<w:r><w:t>ane flew.</w:t></w:r></w:p>"
)
_ASIDE = "<w:p><w:r><w:t>Cranes</w:t></w:r></w:p>"


def _recognised(tag, text, inside=""):
    return f"<{tag}>{inside}<TextEquiv><Unicode>{text}</Unicode></TextEquiv></{tag.split()[0]}>"


@pytest.mark.parametrize(
    "content",
    [
        f'<pkg:package xmlns:pkg="urn:p" xmlns:w="urn:w"><pkg:part pkg:name="/word/document.xml">{_RUNS}'
        f'</pkg:part><pkg:part pkg:name="/word/comments.xml">{_ASIDE}</pkg:part></pkg:package>',
        f'<w:wordDocument xmlns:w="urn:w">{_RUNS}<w:annotation w:type="Word.Comment">{_ASIDE}</w:annotation>'
        f"<w:hdr>{_ASIDE}</w:hdr></w:wordDocument>",
        '<office:document xmlns:office="urn:o"><office:meta>Cranes</office:meta><office:master-styles>'
        "<p>Cranes</p></office:master-styles><p><span>A cr</span><span>ane</span><s/>flew.</p>"
        "</office:document>",
        '<alto xmlns="urn:a"><Description>crane.tif</Description>'
        '<TopMargin><String CONTENT="CRANES"/></TopMargin>'
        '<TextBlock><TextLine><String CONTENT="A"/><SP/>'
        '<String CONTENT="cr" SUBS_TYPE="HypPart1" SUBS_CONTENT="crane"/><HYP CONTENT="-"/></TextLine>'
        '<TextLine><String CONTENT="ane" SUBS_TYPE="HypPart2" SUBS_CONTENT="crane"/>'
        '<String CONTENT="flew."/></TextLine></TextBlock></alto>',
        '<alto><Layout><TextBlock><TextLine><String CONTENT="A"/><String CONTENT="cra"/><HYP/></TextLine>'
        '<TextLine><String CONTENT="ne"/><String CONTENT="flew."/></TextLine></TextBlock></Layout></alto>',
        "<PcGts>{}{}</PcGts>".format(
            _recognised('TextRegion type="header"', "CRANES"),
            _recognised(
                "TextRegion",
                "A crane\nflew.",
                _recognised("TextLine", "A crane", _recognised("Word", "crane"))
                + _recognised("TextLine", "flew."),
            ),
        ),
        f"<PcGts>{_recognised('TextRegion', 'A crane flew.')}</PcGts>",
    ],
    ids=["Word", "Word 2003", "flat ODT", "ALTO", "ALTO with a bare hyphen", "PAGE", "PAGE with no lines"],
)
def test_xml_of_word_processors_and_text_recognition(lines, content):
    assert lines(content) == ["A [crane] flew."]


def test_a_table_of_timed_texts_is_not_subtitles(lines):
    assert lines("from,to,text\n0:01:02.000,0:01:03.000,We saw a crane.\n") == ["We saw a [crane] ."]


def test_a_page_break_says_nothing_of_the_encoding(read):
    assert read(f"{FIRST}\n\f{SECOND}", lemmas="crane", language="en").info.encoding == "utf-8"
