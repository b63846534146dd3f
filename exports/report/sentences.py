"""The report's prose. Every sentence is filled from a table, and is dropped if it has no data."""

import numpy as np

from ...analysis.field import NO_TOPIC, Field
from ...analysis.table import Cells, Table
from ...analysis.years import PART_MARK, part_year_note
from ...core.plurals import count
from ..wording import listing

NAMED = 3
NOTABLE = 1.1  # A growth or impact nearer to 1 than this is not worth a sentence.


def overview(field: Field) -> str:
    years = field.papers.a_year()
    span = " to ".join(map(str, dict.fromkeys([min(years), max(years)]))) if years else ""
    said = [f"This report covers {count(len(field), 'paper')}{span and ' from ' + span}."]
    said.append(part_year_note(field.part_years).removeprefix(f"{PART_MARK} "))
    if field.has_times_cited:
        total = int(np.nansum(field.papers.times_cited))
        said.append(f"Their source databases count {count(total, 'citation')} of them.")
    if inside := int(field.cited_in_corpus.sum()):
        said.append(f"Within the corpus, they are cited {count(inside, 'time')}.")
    if field.topics and (waiting := int((field.papers.topics == NO_TOPIC).sum())):
        said.append(f"The topics leave out {count(waiting, 'paper')} not yet assigned to one.")
    return " ".join(filter(None, said))


def _topic(row: Cells) -> str:
    is_unnamed = row["name"] == f"Topic {row['topic']}"
    return f"topic {row['topic']}" if is_unnamed else f"“{row['name']}” (topic {row['topic']})"


def topics(table: Table) -> str:
    first = table.rows[0]
    size = f"{count(first['papers'], 'paper')}, {first['share']:.0%} of all"
    if len(table.rows) == 1:
        return f"The papers are in {_topic(first)}, which has {size}."
    said = [f"The largest topic is {_topic(first)}, with {size}."]
    growing = max(table.rows, key=lambda row: row["growth"] or 0)
    if (growing["growth"] or 0) >= NOTABLE:
        which = "that one too" if growing is first else _topic(growing)
        said.append(
            f"The fastest growing is {which}: its share of recent papers is "
            f"{growing['growth']:.2f} times its overall share."
        )
    cited = max(table.rows, key=lambda row: row["impact"] or 0)
    if (cited["impact"] or 0) >= NOTABLE:
        said.append(
            f"The most cited for its age is {_topic(cited)}, at {cited['impact']:.2f} times the "
            "mean for papers of the same years."
        )
    return " ".join(said)


def topic(row: Cells) -> str:
    said = [f"It has {count(row['papers'], 'paper')}, {row['share']:.1%} of all."]
    if row["growth"] is not None:
        said.append(f"Its share of recent papers is {row['growth']:.2f} times its overall share.")
    if row["impact"] is not None:
        said.append(f"It is cited {row['impact']:.2f} times as much as papers of the same years.")
    return " ".join(said)


def years(table: Table) -> str:
    full = [row for row in table.rows if not row["part_year"]] or table.rows
    peak, last = max(full, key=lambda row: row["papers"]), full[-1]
    year = "full year" if len(full) < len(table.rows) else "year"
    said = [f"The {year} with the most papers is {peak['year']}, with {peak['papers']:,}."]
    if last is not peak:
        said.append(f"The last {year}, {last['year']}, has {last['papers']:,}.")
    return " ".join(said)


def bursts(table: Table) -> str:
    said = []
    for trend, verb in (("rising", "are rising"), ("faded", "rose and faded")):
        if names := [f"“{row['name']}”" for row in table.rows if row["trend"] == trend][:NAMED]:
            said.append(f"Terms that {verb} include {listing(names)}.")
    return " ".join(said)


def leaders(table: Table, opening: str) -> str:
    named = [f"{row['name']} ({row['papers']:,})" for row in table.rows[:NAMED]]
    return f"{opening} {listing(named)}."
