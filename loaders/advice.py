"""Says how to export what a file lacks."""

from ..core.advice import Step, advice
from .records import FileReport

_FULL_RECORD = 'the record content "Full Record and Cited References"'
# By the start of a format's name, how to get its references. The first that fits counts.
_WITH_REFERENCES = {
    "Web of Science workbook": "change the format, since the Excel export leaves them out. "
    f'Choose "Plain text file" or "Tab delimited file", with {_FULL_RECORD}',
    "Web of Science": f"export with {_FULL_RECORD}",
    "Scopus": 'export as CSV or RIS, and tick "Include references" under "Other information"',
    "Dimensions": 'choose "Export for bibliometric mapping"',
    "Lens": 'export as CSV with the "References" field',
    "OpenAlex CSV": "load the same works as JSON",
    "MEDLINE": "also load the same papers from PubMed XML, Web of Science or Scopus",
}
_ELSEWHERE = "also load the same papers from Web of Science or Scopus"
_NOT_EXPORTS = ("papers table", "LINQS", "McCallum", "JATS")


def advise(report: FileReport) -> list[str]:
    if not report.read:
        return ["it has no records."]
    if not report.list_lengths or report.format.startswith(_NOT_EXPORTS):
        return []
    notes = []
    if not report.with_abstract:
        notes.append("no record has an abstract. Export with abstracts for better clusters.")
    longest = max(report.list_lengths)
    at_longest = report.list_lengths[longest]
    if report.with_references < report.kept / 4:
        lack = "few records have" if longest else "no record has"
        ways = (way for name, way in _WITH_REFERENCES.items() if report.format.startswith(name))
        notes.append(
            f"{lack} references. To get them, {next(ways, _ELSEWHERE)}. {advice(Step.ENRICH)}"
        )
    elif longest >= 5 and at_longest >= max(5, report.kept / 2):
        notes.append(
            f"the reference lists look cut short: {at_longest:,} of {report.kept:,} records "
            f"have exactly {longest} references, and none has more. Export again with the full "
            f"references, or {_ELSEWHERE}."
        )
    return notes
