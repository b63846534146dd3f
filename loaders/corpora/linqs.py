"""The LINQS layout of Cora and CiteSeer: a `.content` file of words and a `.cites` file."""

import re
from collections.abc import Iterator

from ..files.streams import File
from ..limits import usable
from ..parsing.values import clean
from ..records import FileReport, Record
from ..tables.citation_table import citation_lists

_CONTENT_LINE = re.compile(r"[^\t\n]+(?:\t[01](?:\.0)?){3,}+\t[^\t\n]+\n")


def is_content(file: File) -> bool:
    return file.name.lower().endswith(".content") or bool(_CONTENT_LINE.match(file.head))


def is_cites(file: File) -> bool:
    """A `.cites` file has no header, so only its name shows that the cited paper comes first."""
    return file.name.lower().removesuffix(".gz").endswith(".cites")


def read_content(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "LINQS papers"
    width = 0
    for number, line in enumerate(file.lines(), 1):
        if not (cells := line.replace(".0\t", "\t").split()):
            continue
        flags = "".join(cells[1:-1])
        whole = len(cells) > 2 and len(flags) == len(cells) - 2 and not flags.strip("01")
        width = width or (len(cells) if whole else 0)
        if not whole or len(cells) != width:
            report.skip(f"line {number}", "not an id, a 0 or 1 for each word, and a class")
            continue
        words = [f"w{found.start()}" for found in re.finditer("1", flags)]
        record = Record(id=clean(cells[0]), words=words, label=clean(cells[-1]))
        if usable(record, report, f"line {number}"):
            yield record


def read_cites(file: File, report: FileReport) -> Iterator[Record]:
    report.format = "LINQS citations"
    return citation_lists(id_pairs(file, report), 1, 0, report)


def id_pairs(file: File, report: FileReport) -> Iterator[tuple[int, list[str]]]:
    """The lines of a file that has two ids a line, and no header."""
    for number, line in enumerate(file.lines(), 1):
        if len(cells := line.split()) == 2:
            yield number, cells
        elif cells:
            report.skip(f"line {number}", "not two ids")
