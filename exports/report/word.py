"""The report as a Word document, with real headings, tables and links that can be edited."""

import io
from collections import Counter
from datetime import UTC, datetime
from typing import Any

import docx
import numpy as np
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement
from docx.shared import Cm, Emu, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph as WordParagraph

from ..figures.canvas import figure_bytes
from ..figures.fonts import drawable
from .blocks import Cell, Grid, Heading, Paragraph, Picture, Report

PAGE = Cm(21), Cm(29.7)  # A4
MARGIN = Cm(2)
TEXT_WIDTH = Cm(17)
TALLEST_PICTURE = Cm(22)
LETTER = Cm(0.17)  # About the width of one in a table.
CELL_PADDING = Cm(0.45)
DPI = 200
ACCENT = RGBColor(0x1F, 0x4E, 0x79)


def word_report(report: Report) -> bytes:
    writer = _Writer(report.title)
    writer.add(report.title, "Title")
    writer.add(report.subtitle, "Note")
    for block in report.blocks:
        match block:
            case Heading():
                writer.add(block.text, f"Heading {block.level}")
            case Paragraph():
                writer.paragraph(block)
            case Grid():
                writer.table(block)
            case Picture():
                writer.picture(block)
    file = io.BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, title: str) -> None:
        self.document = document = docx.Document()
        self.numbers = Counter[str]()
        facts = document.core_properties
        facts.title, facts.author, facts.comments = title, "", ""
        facts.created = facts.modified = datetime.now(UTC)
        page = document.sections[0]
        page.page_width, page.page_height = PAGE
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
        _define_styles(document)
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        _append(footer._p, "w:fldSimple").set(qn("w:instr"), "PAGE")
        # Given a style, python-docx searches all styles, which would take most of the time.
        self.style_ids = {style.name: style.style_id for style in document.styles}

    def add(self, text: str, style: str) -> WordParagraph:
        return self._styled(self.document.add_paragraph(drawable(text)), style)

    def _styled(self, paragraph: WordParagraph, style: str) -> WordParagraph:
        paragraph._p.style = self.style_ids[style]
        return paragraph

    def paragraph(self, block: Paragraph) -> None:
        paragraph = self.add("", "Facts" if block.lead else "Normal")
        if block.lead:
            paragraph.add_run(f"{block.lead}: ").bold = True
        else:
            paragraph.paragraph_format.keep_with_next = True  # It introduces what follows.
        paragraph.add_run(drawable(block.text))

    def _caption(self, kind: str, text: str) -> None:
        self.numbers[kind] += 1
        self.add(f"{kind} {self.numbers[kind]}. {text}", "Caption")

    def picture(self, block: Picture) -> None:
        self._caption("Figure", block.caption)
        paragraph = self.add("", "Normal")
        paragraph.paragraph_format.keep_with_next = bool(block.note)
        image = paragraph.add_run().add_picture(io.BytesIO(figure_bytes(block.draw, "png", DPI)))
        scale = min(1, TEXT_WIDTH / image.width, TALLEST_PICTURE / image.height)
        image.width, image.height = Emu(int(scale * image.width)), Emu(int(scale * image.height))
        image._inline.docPr.set("descr", block.caption)
        if block.note:
            self.add(block.note, "Note")

    def table(self, grid: Grid) -> None:
        self._caption("Table", grid.caption)
        table = self.document.add_table(len(grid.rows) + 1, len(grid.headers))
        table._tbl.tblStyle_val = self.style_ids["Table Grid"]
        table.autofit = False
        widths = _column_widths(grid)
        for column, width in zip(table.columns, widths, strict=True):
            column.width = width
        is_compact = not any(cell.doi for row in grid.rows for cell in row) and len(grid.rows) < 25
        lines = [list(map(Cell, grid.headers)), *grid.rows]
        for number, (row, cells) in enumerate(zip(table.rows, lines, strict=True)):
            _append(row._tr.get_or_add_trPr(), "w:cantSplit")
            if not number:
                _append(row._tr.get_or_add_trPr(), "w:tblHeader")
            for place, cell, width, is_number in zip(
                row.cells, cells, widths, grid.is_number, strict=True
            ):
                place.width = width
                style = f"{'Cell' if number else 'Head'} {'Number' if is_number else 'Text'}"
                self._fill(self._styled(place.paragraphs[0], style), cell)
            # A compact table stays on one page, and a note stays with the last row.
            if bool(grid.note) if number == len(grid.rows) else is_compact:
                row.cells[0].paragraphs[0].paragraph_format.keep_with_next = True
        if grid.note:
            self.add(grid.note, "Note")

    def _fill(self, paragraph: WordParagraph, cell: Cell) -> None:
        paragraph.add_run()._r.add_t(drawable(cell.text) + " " * bool(cell.doi))
        if cell.doi:
            link = _append(paragraph._p, "w:hyperlink")
            target = paragraph.part.relate_to(cell.url, RELATIONSHIP_TYPE.HYPERLINK, True)
            link.set(qn("r:id"), target)
            run = paragraph.add_run(drawable(f"doi:{cell.doi}"))
            run._r.style = self.style_ids["Hyperlink"]
            link.append(run._r)


def _append(parent: Any, name: str) -> Any:
    """Adds an XML element for which python-docx has no method, and returns it."""
    parent.append(child := OxmlElement(name))
    return child


def _define_styles(document: Document) -> None:
    styles: Any = document.styles  # Its types do not tell the kinds of style apart.

    def style(name: str, size: float, before: float, after: float) -> ParagraphStyle:
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = normal
        found = styles[name]
        found.font.size = Pt(size)
        look = found.paragraph_format
        look.space_before, look.space_after, look.line_spacing = Pt(before), Pt(after), 1
        return found

    normal = style("Normal", 10.5, 8, 4)
    normal.font.name = "Calibri"
    style("Facts", 9.5, 0, 3)
    style("Note", 8.5, 3, 6).font.color.rgb = RGBColor(0x55, 0x55, 0x55)
    style("Caption", 9.5, 12, 3).paragraph_format.keep_with_next = True
    for name in ("Title", "Heading 1", "Heading 2", "Caption"):
        styles[name].font.color.rgb = ACCENT
    for name in ("Cell Text", "Cell Number", "Head Text", "Head Number"):
        cell = style(name, 8.5, 1.5, 1.5)
        cell.font.bold = cell.paragraph_format.keep_with_next = name.startswith("Head")
        if name.endswith("Number"):
            cell.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font.color.rgb = ACCENT
    for border in styles["Table Grid"].element.xpath(".//w:tblBorders/*"):
        border.set(qn("w:color"), "CCCCCC")
        if border.tag in (qn("w:left"), qn("w:right"), qn("w:insideV")):
            border.set(qn("w:val"), "nil")


def _column_widths(grid: Grid) -> list[Emu]:
    """Numbers get what they need. Text shares the rest, more for longer text."""
    lengths = [[len(cell.text) + len(cell.doi or "") for cell in row] for row in grid.rows]
    longest = np.max(lengths, axis=0)
    header_words = [max(map(len, header.split()), default=0) for header in grid.headers]
    widths = np.maximum(longest, header_words) * float(LETTER) + CELL_PADDING
    is_text = ~np.array(grid.is_number)
    if widths.sum() > TEXT_WIDTH:
        wraps = is_text & (longest > 12)
        shares = np.minimum(longest[wraps], 120) ** 0.8
        widths[wraps] = (
            max(TEXT_WIDTH - widths[~wraps].sum(), Cm(4)) * shares / max(shares.sum(), 1)
        )
    return [Emu(int(width * min(1, TEXT_WIDTH / widths.sum()))) for width in widths]
