"""Entries as a Word document. Every part has a named style, so that one change restyles them all."""

import io
from datetime import UTC, datetime
from typing import Any

from senseline.base import Item
from senseline.export._entry_set import EntrySet
from senseline.export._entry_wording import MARK_WORDS, VERDICT_WORDS, frequency_of, lists_of

_RIGHT_TO_LEFT = ("ar", "fa", "he", "ur", "yi")


class _Writer:
    def __init__(self, found: EntrySet) -> None:
        import docx  # a tenth of a second, which few processes need to spend
        from docx.enum.style import WD_STYLE_TYPE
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
        self._right_to_left = found.language in _RIGHT_TO_LEFT
        for language in styles.element.xpath(".//w:docDefaults//w:lang") if found.language != "und" else ():
            language.set(qn("w:val"), found.language)  # for the spelling checker
        # Appending to the body, and finding a style by its name, each search the whole document.
        self._ids = {style.name: style.style_id for style in styles}
        self._end = self.document.add_paragraph()

    def add(self, style: str, *runs: str | tuple[str, str]) -> None:
        """A run is a text, or a text and its character style."""
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._ids[style]
        for text, own in ((run, None) if isinstance(run, str) else run for run in runs):
            run = paragraph.add_run(text)
            if own:
                run._r.style = self._ids[own]
            if self._right_to_left and style == "Example" and own != "Detail":
                run.font.rtl = True

    def add_sense(self, number: int, sense: Item) -> None:
        self.add("Heading 2", f"{number}. {sense['name']}", (f"  {frequency_of(sense)}", "Detail"))
        if sense["definition"]:
            self.add("Definition", sense["definition"])
        if sense["parent"]:
            self.add("Note", f"A subsense of {sense['parent']}.")
        if sense["mark"]:
            self.add("Note", (f"{MARK_WORDS[sense['mark']]}. ", "Strong"), sense["mark_reason"])
        for x in sense["examples"]:
            self.add("Example", x["left"], (x["target"], "Target"), x["right"], (f"  [{x['id']}]", "Detail"))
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
        writer.add("Note", entry["basis_note"])
        for number, sense in enumerate(entry["senses"], 1):
            writer.add_sense(number, sense)
    writer.document.save(file)
    return [file.getvalue()]
