"""Files that are recognised but not read, and what to export instead."""

import re

_EXPORT = "Export the papers' records from a database or reference manager."
_UNPACK = "Unpack it yourself, and load the files."

# How a file starts, what it is, and what to do.
_BINARY = [
    (rb"%PDF", "a PDF document", _EXPORT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP", "an image", _EXPORT),
    (rb"\{\\rtf", "a Rich Text document", _EXPORT),
    (rb"SQLite format", "a database, such as a reference manager's library", "Export it as RIS."),
    (rb"7z\xbc\xaf", "a 7-Zip archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb"BZh\d1AY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"RD[XA][23]\n|X\n\0\0\0", "an R data file", "Save the table as CSV."),
    (rb"(?s).{0,15}\0", "not text", _EXPORT),
]
# A line that marks the format, its name, and the export to choose.
_TEXT = [
    (r"Scopus\s+EXPORT DATE: ?.*\n\s*+(?!@|TY )", "Scopus plain text", "CSV or RIS"),
    (r"Record #\d+ of \d+\s+ID: ", "Cochrane Library plain text", "CSV or RIS"),
    (r"(?:DataType: ?\d|(?:SrcDatabase|Title)-[^\x00-\x7f]+: ?)", "CNKI's text format", "EndNote"),
    (r"\{Reference Type\}: ?", "NoteExpress text, from Wanfang or CNKI", "EndNote"),
    (r"RT [A-Z][\w ,/]+\n(?:.*\n){0,5}(?:A1|T1) ", "RefWorks tagged text", "RIS or EndNote"),
    (r"<1>\s+(?:Accession Number|Unique Identifier|[A-Z]{2} +- )", "Ovid's text format", "RIS"),
    (r"RECORD 1\s+TITLE\n", "Embase plain text", "RIS or CSV"),
    (r"_{40,}\n(?:.*\n){1,60}?ProQuest document ID:", "ProQuest plain text", "RIS"),
    (r"1: (?:.+\n){0,9}?.*PMID:\s\d+", "PubMed's summary text", 'the format "PubMed"'),
    (r"1\. .+\n(?:.*\n){1,200}?PMID: \d+", "PubMed's abstract text", 'the format "PubMed"'),
]
TEXT_FORMATS = [
    (re.compile(f"^{sign}", re.MULTILINE), f"it is {name}, which is not read. Export as {instead}.")
    for sign, name, instead in _TEXT
]
"""Each format's signature, and the message for it."""


def binary_message(start: bytes) -> str:
    """What to say about a file that starts with these bytes, or "" if it may be text."""
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 text has zero bytes.
        return ""
    found = (f"it is {what}. {advice}" for sign, what, advice in _BINARY if re.match(sign, start))
    return next(found, "")
