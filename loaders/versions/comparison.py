"""Compares two versions of a source, record by record."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..records import Record
from ..resolution.same_paper import clearly_differ
from ..storage.keys import mix, name_of
from ..storage.pages import Page, paginate
from ..storage.record_index import NONE, RecordIndex
from .corrections import CROWD, Traits, pair_corrections


class Comparison:
    """Finds, for each old record, its successor: the new record that replaces it.

    An old record with no successor is kept, so that a new export may overwrite an old one.
    """

    def __init__(
        self, old: RecordIndex, newest_pages: int, new: RecordIndex, *, covers_old: bool = False
    ) -> None:
        """The first `newest_pages` of `old` are the last version. The rest it had kept.

        With `covers_old`, the new file is known to hold all that the last version did: it is the
        same bytes read again, or those bytes and more. A record of that version with no
        successor was then misread or cut off, and goes.
        """
        self.old, self.new, self.covers_old = old, new, covers_old
        self.old_size = int(old.first_row[newest_pages])
        self.successor = _first_row_with(old.keys["digest"], new.keys["digest"])
        """For each old record, a row of `new` or NONE."""
        self.identical = self.successor >= 0
        self.clashes: list[tuple[Record, Record]] = []
        """Old and new records that have one id, and yet are different papers."""
        self._follow_names()
        self._follow_corrections()

    @cached_property
    def shared(self) -> int:
        """How many records of the last version have a successor."""
        return int((self.successor[: self.old_size] >= 0).sum())

    @cached_property
    def added(self) -> int:
        """How many new records succeed no old one."""
        successors = self.new.keys["digest"][self.successor[self.successor >= 0]]
        return int((~np.isin(self.new.keys["digest"], successors)).sum())

    @cached_property
    def changed(self) -> list[tuple[int, int]]:
        """The row of each old record that its successor differs from, and the successor's."""
        rows = np.flatnonzero((self.successor >= 0) & ~self.identical)
        return list(zip(rows.tolist(), self.successor[rows].tolist(), strict=True))

    @property
    def has_same_records(self) -> bool:
        return self.shared == self.old_size and not (self.added or self.changed)

    @property
    def reuses_ids(self) -> bool:
        """Whether the new file is another corpus, which numbers its papers in the same way."""
        return 2 * len(self.clashes) > (self.successor >= 0).sum()

    def renamed(self) -> Iterator[tuple[str, str]]:
        """The old and the new name of each record whose correction changed its name."""
        for old, new in self.changed:
            if self.old.keys["name"][old] != self.new.keys["name"][new]:
                yield name_of(self.old.record(old)), name_of(self.new.record(new))

    def kept_pages(self) -> Iterator[Page]:
        """The old records that stay."""
        kept = self.successor < 0
        if self.covers_old:
            kept[: self.old_size] = False
        for number, page in enumerate(self.old.pages):
            start, end = self.old.first_row[number : number + 2]
            if kept[start:end].all():
                yield self.old.whole_page(number)
            else:
                rows = (start + np.flatnonzero(kept[start:end])).tolist()
                yield from paginate(map(self.old.record, rows), page.file, page.layout)

    def _follow_names(self) -> None:
        """A paper's record is succeeded by one of the same name, which is usually its id."""
        for old, namesakes in self._namesakes(lists=False):
            before = self.old.record(old)
            for new in namesakes:
                after = self.new.record(new)
                if _can_replace(
                    before, self.old.page(old).layout, after, self.new.page(new).layout
                ):
                    self.successor[old] = new
                    if before.id and clearly_differ(before, after):
                        self.clashes.append((before, after))
                    break

    def _follow_corrections(self) -> None:
        """These pairs are less sure, so they count only where the file as a whole carries on."""
        with_ids = not self.covers_old  # A file that is read again may have a new id prefix.
        old_rows, new_rows = _unnamed_in(self.old, self.new), _unnamed_in(self.new, self.old)
        pairs = {}
        if old_rows and new_rows:
            pairs = pair_corrections(
                {row: Traits.of(self.old.record(row), with_ids=with_ids) for row in old_rows},
                {row: Traits.of(self.new.record(row), with_ids=with_ids) for row in new_rows},
            )
        carried_on = len(pairs) + int((self.successor >= 0).sum())
        half_of_new = carried_on > 1 and 2 * carried_on >= len(self.new.keys)
        if self.covers_old or 2 * carried_on >= self.old_size or half_of_new:
            self.successor[list(pairs)] = list(pairs.values())
            self._follow_lists()

    def _follow_lists(self) -> None:
        """A paper's rows in a table of citations or references replace its earlier rows.

        A list that became shorter does not, because a load takes no row away.
        """
        for old, namesakes in self._namesakes(lists=True):
            before = self.old.keys[old]
            for new in namesakes:
                after = self.new.keys[new]
                if all(after[kind] >= before[kind] for kind in ("cites", "references")):
                    self.successor[old] = new

    def _namesakes(self, *, lists: bool) -> Iterator[tuple[int, list[int]]]:
        """Each old paper or list that has no successor yet, with the new ones of its name."""
        old_names, new_names = (
            mix(index.keys["name"], index.keys["list_only"]) for index in (self.old, self.new)
        )
        open_ = (self.successor < 0) & (self.old.keys["list_only"] == lists)
        open_ &= np.isin(old_names, new_names)
        rows_named = defaultdict(list)
        for row in np.flatnonzero(np.isin(new_names, old_names[open_])).tolist():
            rows_named[new_names[row]].append(row)
        for row in np.flatnonzero(open_).tolist():
            yield row, rows_named[old_names[row]][:CROWD]


def _can_replace(old: Record, old_layout: str, new: Record, new_layout: str) -> bool:
    """A table of labels that is saved over the table of papers must not take their titles."""
    if old.title:
        return bool(new.title)
    return set(old_layout.split()) <= set(new_layout.split())


def _first_row_with(wanted: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each wanted value, the first row that has it, or NONE."""
    distinct, rows = np.unique(values, return_index=True)
    places = np.searchsorted(distinct, wanted)
    return np.where(np.isin(wanted, distinct), np.append(rows, NONE)[places], NONE)


def _unnamed_in(index: RecordIndex, other: RecordIndex) -> list[int]:
    """The rows of the papers whose names the other version lacks."""
    named = other.keys["name"][~other.keys["list_only"]]
    return np.flatnonzero(~index.keys["list_only"] & ~np.isin(index.keys["name"], named)).tolist()
