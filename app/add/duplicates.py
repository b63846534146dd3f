"""Near misses to join or dismiss, and merged records to separate."""

from functools import lru_cache, partial

import streamlit as st
from markupsafe import Markup

from ...jobs.duplicates.deciding import DecisionReport, join_papers, separate_record
from ...jobs.duplicates.listing import Duplicates, Finding, ListedRecord, duplicates
from ..background import job_panel, job_process, reports
from ..background.job_process import Task
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.markup import (
    PAGE_ROWS,
    card,
    choices,
    dotted,
    link,
    note,
    pager,
    rows_skipped,
    show,
    tag,
)

LISTED = 2_000
# For each list: its name, what it holds, and what it means when it is empty.
LISTS = {
    "near_misses": (
        "Near misses",
        "These pairs look alike, but were not merged. The likeliest duplicates come first.",
        "No two papers look like one.",
    ),
    "merged": (
        "Merged",
        "Each of these papers was made from several records. The least sure come first.",
        "No records were merged.",
    ),
    "separated": (
        "Kept apart",
        "You keep these papers apart, whatever is loaded later.",
        "You have separated nothing.",
    ),
}


def draw(workspace: WorkspaceView) -> None:
    found = _read(workspace)
    labels = {name: f"{texts[0]} ({found.totals[name]:,})" for name, texts in LISTS.items()}
    chosen = urls.choice("list", list(LISTS))
    findings: list[Finding] = getattr(found, chosen)
    _, explanation, when_empty = LISTS[chosen]
    hint = tag("p", "hint", explanation if findings else when_empty)
    show(tag("div", "switches", choices("switch", "list", labels), hint))
    skipped = rows_skipped(len(findings))
    page = findings[skipped : skipped + PAGE_ROWS]
    for number, finding in enumerate(page):
        with card(f"finding-{number}"):
            if chosen == "merged":
                _merged(workspace, finding)
            else:
                _pair(workspace, finding, dismissible=chosen == "near_misses")
    show(pager(skipped, len(page), len(findings)))
    if found.totals[chosen] > LISTED:
        note(f"Only the first {LISTED:,} are listed here.")


def _pair(workspace: WorkspaceView, finding: Finding, *, dismissible: bool) -> None:
    first, second = (record.paper for record in finding.records)
    text, buttons = st.columns([4, 1], vertical_alignment="center")
    with text:
        show(_reason(finding), *map(_record, finding.records))
    with buttons, st.container(horizontal=True, horizontal_alignment="right"):
        _button(workspace, "Join", partial(join_papers, first=first, second=second))
        if dismissible:
            _button(workspace, "Keep apart", partial(separate_record, record=first, other=second))


def _merged(workspace: WorkspaceView, finding: Finding) -> None:
    show(_reason(finding))
    for place, record in enumerate(finding.records):
        text, button = st.columns([4, 1], vertical_alignment="center")
        with text:
            show(_record(record))
        # Of two records, separating either one does the same.
        if place or len(finding.records) > 2:
            with button, st.container(horizontal_alignment="right"):
                _button(workspace, "Separate", partial(separate_record, record=record.id))


def _reason(finding: Finding) -> Markup:
    return tag("p", "hint", finding.reason[:1].upper() + finding.reason[1:])


def _record(record: ListedRecord) -> Markup:
    title = link(urls.to("paper", id=record.paper), record.title or record.id, style="paper")
    facts = dotted([record.details, ", ".join(record.files), record.id])
    return tag("p", "", title, Markup("<br>"), tag("span", "byline", facts))


def _button(workspace: WorkspaceView, label: str, job: "partial[DecisionReport]") -> None:
    """The key names the papers, so a click never falls on a row that has since moved."""
    busy = job_process.is_busy(workspace.folder)
    if st.button(label, key=f"duplicates-{label}-{job.keywords}", disabled=busy):
        job_panel.start(workspace, Task("Correcting duplicates", job, reports.draw_summary))


@lru_cache(maxsize=2)
def _read(workspace: WorkspaceView) -> Duplicates:
    return duplicates(workspace.graph, limit=LISTED)
