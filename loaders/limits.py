"""Limits on input, far above real exports. docs/your-data.md states them."""

from .records import FileReport, Record, UnreadableError

MB = 1_000_000
FILE_BYTES = 4_000 * MB
DOCUMENT_BYTES = 1_000 * MB
"""For formats that are parsed in one piece: XLSX, BibTeX and JSON."""
SHEET_CELLS = 50_000_000
UNPACKED_BYTES = 8_000 * MB
PACKING_RATIO = 200
"""How many times its size an archive may unpack to. Text needs 4, and CiteSeer's zeros 90."""
FREELY_UNPACKED_BYTES = 100 * MB
"""What any archive may unpack to, however small it is."""
ARCHIVE_DEPTH = 3
ENCODING_SAMPLE = 32 * MB
"""How much of a file's start decides its encoding."""
LINE_CHARACTERS = 10 * MB
FIELD_CHARACTERS = {"id": 1_000, "vendor_id": 1_000, "title": 10_000, "abstract": MB}


def unpacked_limit(packed: int) -> int:
    return min(UNPACKED_BYTES, max(FREELY_UNPACKED_BYTES, PACKING_RATIO * packed))


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UnreadableError(
            f"{what} is over the limit of {limit // MB:,} MB. Split it into smaller files."
        )


def usable(record: Record, report: FileReport, place: str) -> bool:
    """Whether to keep a record. If not, the report names it."""
    named = record.id or record.vendor_id or record.doi or record.pmid
    if not (named or record.title or record.abstract or (record.authors and record.year)):
        report.skip(place, "with no title, abstract or identifier")
        return False
    for field, limit in FIELD_CHARACTERS.items():
        if len(getattr(record, field)) > limit:
            name = field.removeprefix("vendor_")
            report.skip(place, f"with more than {limit:,} characters in the {name}")
            return False
    return True
