"""The filters that choose papers. They mean the same in every command and on every page."""

import re
from typing import TypedDict, cast

from .advice import option
from .errors import CiteloomError


class Filters(TypedDict, total=False):
    """A paper must pass all that are given. None is the same as leaving one out."""

    topic: int | None
    """The paper's best topic."""
    years: str | int | None
    """`2009-2014`, `2009-`, `-2014` or `2009`. Both ends are included."""
    type: str | None
    """A document type, such as `review`."""
    venue: str | None
    """The venue with this name or, if there is none, all whose names contain it."""
    country: str | None
    """The two-letter code or the name of any author's country."""


def given(filters: Filters) -> Filters:
    """Only the filters that have a value. So an empty result means all papers."""
    if unknown := set(filters) - set(Filters.__annotations__):
        raise TypeError(f"{min(unknown)!r} is no filter: use {', '.join(Filters.__annotations__)}")
    for name, value in filters.items():
        if isinstance(value, str) and not value.strip():
            raise CiteloomError(f"{option(name)} is empty. Give it a value, or leave it out.")
    return cast(Filters, {name: value for name, value in filters.items() if value is not None})


def year_span(years: str | int | None) -> tuple[int | None, int | None]:
    """The first and the last year, with None for an open end."""
    if years is None:
        return None, None
    found = re.fullmatch(r"(\d{4})?(\s*[-–:]\s*(\d{4})?)?", str(years).strip())
    if found and (found[1] or found[3]):
        ends = found[1], found[3] if found[2] else found[1]
        first, last = (int(end) if end else None for end in ends)
        if first is None or last is None or first <= last:
            return first, last
    raise CiteloomError(
        f"{option('years')} is {years!r}. Write 2009-2014, 2009-, -2014 or 2009, the earlier first."
    )


def describe(filters: Filters) -> str:
    """Such as "topic 3, years 2009-2014", or "" without filters."""
    words = {name: f"{name} {value}" for name, value in given(filters).items()}
    first, last = year_span(filters.get("years"))
    if (first is None) != (last is None):
        words["years"] = f"years from {first}" if first else f"years up to {last}"
    return ", ".join(words.values())
