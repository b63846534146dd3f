"""What a load did, as numbers and as lines to show."""

from dataclasses import dataclass, field

import numpy as np

from ...core.plurals import count
from ...loaders.records import FileReport
from .reconcile import Outcome
from .stored_records import StoredRecords


@dataclass
class LoadReport:
    files: list[FileReport] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    """A message for each file that could not be read, and so changed nothing."""
    ignored: list[str] = field(default_factory=list)
    """A message for each file of an unknown format among the others in a folder or archive."""
    unchanged: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    added: int = 0
    papers: int = 0
    """The workspace's total after the load, like `citations` and `references`."""
    citations: int = 0
    references: int = 0

    HEADERS = ("File", "Format", "Read", "Added", "Merged", "Skipped", "Abstracts", "References")

    def rows(self) -> list[tuple[str, ...]]:
        """One row a file, under HEADERS."""
        return [
            (
                file.file,
                file.format,
                *(f"{n:,}" for n in (file.read, file.added, file.merged, file.skipped)),
                *(
                    f"{n / file.kept:.0%}" if file.kept and file.unit == "records" else ""
                    for n in (file.with_abstract, file.with_references)
                ),
            )
            for file in self.files
        ]

    def warnings(self) -> list[str]:
        """What was skipped and why, and how to get a fuller export."""
        by_file = [line for file in self.files for line in file.messages()]
        return by_file + self.ignored + self.notes

    def summary(self) -> str:
        unchanged = f" Unchanged files: {len(self.unchanged):,}." if self.unchanged else ""
        return (
            f"Added {count(self.added, 'paper')}. The workspace has "
            f"{count(self.papers, 'paper')}, {count(self.citations, 'citation')} between "
            f"them and {count(self.references, 'other cited work')}.{unchanged}"
        )


def count_outcome(report: LoadReport, records: StoredRecords, outcome: Outcome) -> None:
    """A record is added if it is the first of a paper that the graph lacked, and else merged."""
    sources, stored = records.new, {s["id"] for s in records.sources if s["loaded"]}
    papers, index = outcome.papers, outcome.papers.index
    report.added += int(outcome.is_new.sum())
    pages = {(source.row["id"], file.file): [] for source in sources for file in source.reports}
    for number, page in enumerate(index.pages):
        pages.get((page.source, page.file), []).append(number)
    bounds = np.searchsorted(index.page_of, np.arange(len(index.pages) + 1)).tolist()
    unclaimed = outcome.is_new.copy()
    for source in sources:
        for file in source.reports:
            if not (own := pages[source.row["id"], file.file]):
                continue
            rows = np.arange(bounds[own[0]], bounds[own[-1] + 1])
            keys, paper = index.keys[rows], papers.paper_of[rows]
            if file.unit == "records":
                described = paper[~keys["list_only"] & (paper >= 0)]
                fresh = np.unique(described[unclaimed[described]])
                unclaimed[fresh] = False
                file.added, file.merged = len(fresh), len(described) - len(fresh)
                file.notes += _removed_note(file.kept - len(described))
            waiting = int(outcome.waiting[rows[keys["list_only"]]].sum())
            waiting += int(keys["references"][paper < 0][keys["list_only"][paper < 0]].sum())
            if file.unit != "records":
                file.added = 0 if source.row["id"] in stored else file.kept - waiting
                file.merged = file.kept - waiting - file.added
            if waiting:
                file.notes.append(
                    f"{count(waiting, 'row')} with a paper that is not loaded. "
                    "Each is linked when its paper arrives."
                )


def _removed_note(records: int) -> list[str]:
    return [f"{count(records, 'record')} left out, because of an earlier `remove`."] * bool(records)
