"""Entries as a Word document. Every part has a named style, so that one change restyles them all."""

import io
import unicodedata
from collections import Counter
from datetime import UTC, datetime
from functools import partial
from typing import Any

from senseline.base import Item
from senseline.export._entry_set import EntrySet
from senseline.export._entry_wording import (
    VERDICT_WORDS,
    credit_of,
    dictionary_notes,
    findings_of,
    frequency_of,
    lists_of,
    own_examples,
    sections_of,
)


def _right_to_left(text: str, otherwise: bool) -> bool:
    """By most of its letters, as a dataset need not name its language."""
    kinds = Counter(map(unicodedata.bidirectional, "" if text.isascii() else text))
    if right := kinds["R"] + kinds["AL"]:
        return right >= kinds["L"]
    return otherwise and not any(map(str.isalpha, text))


class _Writer:
    def __init__(self, found: EntrySet) -> None:
        import docx  # a tenth of a second, which few processes need to spend
        from docx.enum.style import WD_STYLE_TYPE
        from docx.oxml import OxmlElement
        from docx.oxml.ns import qn
        from docx.shared import Mm, Pt, RGBColor

        self.document: Any = docx.Document()
        styles, about, page = self.document.styles, self.document.core_properties, self.document.sections[0]
        about.title, about.author, about.comments = found.title[:255], "Senseline", ""
        about.created = about.modified = datetime.now(UTC)
        page.page_width, page.page_height, page.left_margin, page.right_margin = map(Mm, (210, 297, 25, 25))
        styles["Normal"].paragraph_format.space_after = Pt(4)
        for name in ("Definition", "Example", "Collocates", "Note"):
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        for name in ("Target", "Detail"):
            styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
        styles["Example"].paragraph_format.left_indent = Mm(6)
        styles["Example"].font.italic = styles["Target"].font.bold = True
        for font in (styles["Note"].font, styles["Detail"].font):
            font.size, font.color.rgb, font.italic, font.bold = (
                Pt(9),
                RGBColor(0x55, 0x55, 0x55),
                False,
                False,
            )
        for name in ("Example", "Target", "Note", "Detail"):  # Word formats complex scripts apart
            font = styles[name].font
            font.cs_bold, font.cs_italic = font.bold, font.italic
            for size in styles[name].element.xpath(".//w:sz"):
                size.addnext(OxmlElement("w:szCs", dict(size.attrib)))
        self._bidi = partial(OxmlElement, "w:bidi")
        for language in styles.element.xpath(".//w:docDefaults//w:lang") if found.language != "und" else ():
            for script in ("w:val", "w:bidi"):  # for the spelling checker
                language.set(qn(script), found.language)
        # Appending to the body, and finding a style by its name, each search the whole document.
        self._ids = {style.name: style.style_id for style in styles}
        self._end = self.document.add_paragraph()

    def add(self, style: str, *runs: str | tuple[str, str]) -> None:
        """A run is a text, or a text and its character style."""
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._ids[style]
        styled = [(run, None) if isinstance(run, str) else run for run in runs]
        if bidi := _right_to_left(
            "".join(text for text, own in styled if own not in ("Detail", "Strong")), False
        ):
            paragraph._p.get_or_add_pPr().append(self._bidi())
        for text, own in styled:
            run = paragraph.add_run(text)
            if own:
                run._r.style = self._ids[own]
            if _right_to_left(text, bidi):
                run.font.rtl = True

    def add_sense(self, number: int, sense: Item) -> None:
        self.add("Heading 2", f"{number}. {sense['name']}", (f"  {frequency_of(sense)}", "Detail"))
        if sense["definition"]:
            credit = [(f"  ({credit_of(sense['source'])})", "Detail")] if sense["source"] else []
            self.add("Definition", sense["definition"], *credit)
        if sense["parent"]:
            self.add("Note", f"A subsense of {sense['parent']}.")
        for finding, reason in findings_of(sense).values():
            self.add("Note", (f"{finding}. ", "Strong"), reason)
        for text in own_examples(sense):
            self.add("Example", text, ("  [the dictionary]", "Detail"))
        for x in sense["examples"]:
            source = f"  [{x['citation'] or x['id']}]", "Detail"
            self.add("Example", x["left"], (x["target"], "Target"), x["right"], source)
        for heading, items in lists_of(sense).items():
            self.add("Collocates", (f"{heading}: ", "Strong"), ", ".join(f"{x} ({n:,})" for x, n in items))


def write_docx(found: EntrySet) -> list[bytes]:
    writer, file = _Writer(found), io.BytesIO()
    writer.add("Title", found.title)
    for note in found.notes:
        writer.add("Note", note)
    for entry in found.entries:
        writer.add("Heading 1", entry["headword"], (f"  {entry['part_of_speech'] or ''}".rstrip(), "Detail"))
        writer.add("Normal", (f"{VERDICT_WORDS[entry['verdict']]}. ", "Strong"), entry["reason"])
        writer.add("Note", " ".join([entry["basis_note"], *dictionary_notes(entry)]))
        for heading, section in sections_of(entry).items():
            if heading:
                writer.add("Subtitle", heading)
            for number, sense in section:
                writer.add_sense(number, sense)
    writer.document.save(file)
    return [file.getvalue()]
