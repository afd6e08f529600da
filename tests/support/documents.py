"""Model-written documents in each format."""

import io

import docx

from tests.support.formats import zip_of

FIRST, SECOND = "A crane stood in the marsh.", "Two cranes lifted the beam."


def word_file(*paragraphs, **properties):
    document, out = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    for name, value in properties.items():
        setattr(document.core_properties, name, value)
    document.save(out)
    return out.getvalue()


def word_markup(body, **parts):
    def part(content):
        return f'<?xml version="1.0"?>\n<w:document xmlns:w="urn:w" xmlns:mc="urn:mc">{content}</w:document>'

    return zip_of(
        {f"word/{name}.xml": part(content) for name, content in {"document": body, **parts}.items()}
    )


def e_book(chapters, metadata="", **others):
    """The spine has the chapters in the order given."""
    items = "".join(f'<item id="{name}" href="text/{name}%20.xhtml"/>' for name in sorted(chapters))
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    page = '<?xml version="1.0"?><html><head><title/><script src="a"/></head><body>{}</body></html>'
    return zip_of(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f'<package xmlns:dc="urn:dc">{metadata}{items}<spine>{spine}</spine></package>',
            **{f"book/text/{name} .xhtml": page.format(body) for name, body in chapters.items()},
            **{f"META-INF/{name}.xml": content for name, content in others.items()},
        }
    )


def pdf(*pages):
    """Each page is its lines, or None for a picture. Readers rebuild the missing table of offsets."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        text = "".join(
            f"BT /F 12 Tf 72 {760 - 15 * n} Td ({line}) Tj ET\n" for n, line in enumerate(lines or ())
        )
        text = text if lines is not None else "99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        page = f"/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page{page}>>", f"<</Length {len(text)}>>\nstream\n{text}\nendstream"]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def tei(body, header=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'
    )


DOCUMENTS = {
    "docx": word_markup("".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in (FIRST, SECOND))),
    "odt": zip_of(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f'<a xmlns:t="urn:t"><t:h>{FIRST}</t:h><t:p>{SECOND}</t:p></a>',
        }
    ),
    "epub": e_book({"b": f"<p>{FIRST}</p>", "a": SECOND}),
    "pdf": pdf([FIRST, SECOND]),
    "html": f"<!DOCTYPE html><title>Cranes</title><h1>{FIRST}</h1><p>{SECOND}",
    "xml": tei(f"<p>{FIRST}</p><p>{SECOND}</p>"),
    "subtitles": f"1\n00:00:01,000 --> 00:00:02,000\n{FIRST}\n\n2\n00:01:09,000 --> 00:01:10,000\n{SECOND}\n",
}
