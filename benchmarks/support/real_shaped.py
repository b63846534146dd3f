"""Made-up Web of Science exports of any size.

    python -m benchmarks.support.real_shaped DIR RECORDS

The means are those of 5,022 real records on capture-recapture methods: 14 words in a title and 230
in an abstract, 4.6 authors, 3.2 addresses, 5 keywords and 50 references. A twentieth of the
references cite a paper of the corpus, two thirds have a DOI, and three quarters of the cited works
are cited once. The words and topics are `synthetic.py`'s, and each record's `WC` is its topic.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from citeloom.loaders.storage.keys import mix

from .synthetic import TOPICS, Field

FILE_RECORDS = 500
COUNTRIES = "USA,USA,USA,England,France,Canada,Australia,Germany,Spain,Peoples R China".split(",")
IN_CORPUS, CITED_ONCE = 0.07, 0.29  # Shares of the references. The rest go to shared works.
SHARED_WORKS = 13  # For each paper.
TEAM = 12  # People who are near each other in number, and write together.


def write_exports(folder: Path, records: int, later: int = 0) -> None:
    """Write files of 500 records, and `later` more records to `later.txt` beside the folder."""
    folder.mkdir(parents=True)
    writer = _Writer(records + later)
    for start in range(0, records, FILE_RECORDS):
        rows = np.arange(start, min(start + FILE_RECORDS, records))
        writer.write(folder / f"savedrecs({start // FILE_RECORDS}).txt", rows)
    if later:
        writer.write(folder.parent / "later.txt", np.arange(records, records + later))


def paper_id(row: int) -> str:
    return f"WOS:{row:015d}"


class _Writer:
    """A work's number fixes all that is said of it. The papers are the first works."""

    def __init__(self, n: int) -> None:
        self.n, self.field = n, Field(n, seed=0)
        self.rng = self.field.rng
        self.words = [word.title() for word in self.field.words.to_pylist()[100:]]
        self.unused_work = n * (1 + SHARED_WORKS) + TOPICS

    def write(self, file: Path, rows: np.ndarray) -> None:
        rng, size = self.rng, len(rows)
        focus = rng.beta(2.5, 12, size)

        def texts(lengths: np.ndarray, focus: np.ndarray) -> list[str]:
            return self.field.texts(rows, lengths, focus).to_pylist()

        columns = (
            texts(4 + rng.poisson(10, size), 2 * focus),
            texts(20 + rng.gamma(9, 23, size).astype(int), focus),
            texts(1 + rng.poisson(6, size), np.full(size, 0.95)),
            texts(1 + rng.poisson(11, size), np.full(size, 0.9)),
        )
        records = map(self._record, self._facts(rows), *columns)
        head = "FN Clarivate Analytics Web of Science\nVR 1.0\n"
        file.write_text(head + "".join(records) + "EF\n", "utf-8-sig")

    def _record(self, facts: tuple, title: str, abstract: str, *terms: str) -> str:
        row, year, venue, volume, page, _, first_author = facts
        team = first_author + self.rng.integers(TEAM, size=self.rng.poisson(4.4))
        names = {person: self._name(person) for person in [first_author, *team.tolist()]}
        full = {person: ", ".join(name) for person, name in names.items()}
        short = [f"{family}, {given[0]}" for family, given in names.values()]
        at: dict[str, list[str]] = {}
        for person, name in full.items():
            at.setdefault(self._address(person), []).append(name)
        orcids = [f"{name}/{_orcid(person)}" for person, name in full.items() if person % 5 == 0]
        fields = {
            "PT": ["J"],
            "AU": short,
            "AF": full.values(),
            "TI": [title.capitalize()],
            "SO": [self._venue(venue)],
            "LA": ["English"],
            "DT": ["Article"],
            "DE": [_phrases(terms[0])],
            "ID": [_phrases(terms[1]).upper()],
            "AB": [abstract.capitalize()],
            "C1": [f"[{'; '.join(some)}] {address}" for address, some in at.items()],
            "RP": [f"{short[0]} (reprint author), {self._address(first_author)}"],
            "OI": ["; ".join(orcids)] if orcids else [],
            "CR": sorted(self._references(row)),
            "TC": [int(self.rng.lognormal(2, 1))],
            "PY": [year],
            "VL": [volume],
            "BP": [page],
            "EP": [page + 9],
            "DI": [_doi(row, year)],
            "WC": [f"Topic {self.field.topics[row] + 1}"],
            "UT": [paper_id(row)],
        }
        lines = (f"{tag} " + "\n   ".join(map(str, text)) for tag, text in fields.items() if text)
        return "\n".join(lines) + "\nER\n\n"

    def _references(self, row: int) -> Iterator[str]:
        rng, topic = self.rng, self.field.topics[row]
        size = 2 + int(rng.gamma(4.4, 11.3))
        kind = rng.random(size)
        # Mostly the works of its own topic, and the well-known ones most.
        fame = (self.n * SHARED_WORKS // TOPICS * rng.random(size) ** 3).astype(int)
        works = self.n + fame * TOPICS + np.where(rng.random(size) < 0.8, topic, 0)
        once = np.flatnonzero(kind < CITED_ONCE)
        works[once] = self.unused_work + np.arange(len(once))
        self.unused_work += len(once)
        ends = np.searchsorted(self.field.citing, np.array([row, row + 1], np.int32))
        papers = rng.permutation(self.field.cited[slice(*ends)])[: (kind > 1 - IN_CORPUS).sum()]
        for facts in self._facts(np.concatenate([papers, works[kind <= 1 - IN_CORPUS]])):
            yield self._reference(*facts)

    def _reference(
        self, work: int, year: int, venue: int, volume: int, page: int, form: int, author: int
    ) -> str:
        family, given = self._name(author)
        slip = self.rng.random() < 0.05
        start = f"{family} {given if slip else given[0]}, {year}"
        if form < 20:  # A book, of which Web of Science keeps 20 letters.
            title = " ".join(self.words[(work * n) % 5000] for n in (1, 7, 13)).upper()
            return f"{start}, {title[: 17 if slip else 20].strip()}"
        doi = "" if slip or form < 31 else f", DOI {_doi(work, year)}"
        return f"{start}, {self._venue(venue)}, V{volume}, P{page}{doi}"

    def _facts(self, works: np.ndarray) -> Iterator[tuple]:
        """Each work's number, year, venue, volume, page, form (0 to 99) and first author."""
        draws = mix(np.tile(works, 6), np.repeat(range(6), len(works))) % 2**32 / 2**32
        age, venue, volume, page, form, author = draws.reshape(6, -1)
        rows, is_paper = np.minimum(works, self.n - 1), works < self.n
        columns = (
            works,
            np.where(is_paper, self.field.years[rows], 2020 - 60 * age**2),
            np.where(is_paper, 12, 100) * self.n**0.5 * venue**3,
            1 + 200 * volume,
            1 + 2000 * page,
            np.where(is_paper, 99, 100 * form),
            np.where(is_paper, 6, 20) * self.n * author**2,
        )
        return zip(*np.array(columns, np.int64).tolist(), strict=True)

    def _name(self, person: int) -> tuple[str, str]:
        """A few surnames are common, and most are rare."""
        share = person * 2654435761 % 2**32 / 2**32
        return self.words[int(len(self.words) * share**3)], self.words[person * 7919 % 3001]

    def _address(self, person: int) -> str:
        university = person // TEAM % int(60 * self.n**0.5)
        town, country = self.words[university], COUNTRIES[university % len(COUNTRIES)]
        department = self.words[person // 3 % 40]
        return f"Univ {town}, Dept {department}, {university % 90 + 10} High St, {town}, {country}."

    def _venue(self, number: int) -> str:
        return f"J {self.words[number]} {self.words[number % 50]}".upper()


def _doi(work: int, year: int) -> str:
    return f"10.{1000 + work % 977}/j.{year}.{work}"


def _orcid(person: int) -> str:
    return f"0000-0002-{person // 10**4:04d}-{person % 10**4:04d}"


def _phrases(text: str) -> str:
    """Its words, as terms of one word and of two in turn."""
    words = text.split()
    pairs = (" ".join(words[at : at + 2]) for at in range(1, len(words), 3))
    return "; ".join([*words[::3], *pairs])


if __name__ == "__main__":
    write_exports(Path(sys.argv[1]), int(sys.argv[2]))
