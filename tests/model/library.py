"""A user's exports, and the plain reference for what a workspace should make of them.

The reference knows which work each record is and which file each path is, and never guesses.
citeloom gets only the bytes, and must come to the same papers, links and sources.
"""

from dataclasses import dataclass, field, replace
from itertools import count

from made_up_exports import Work, ris, table, wos
from small_field import PHRASES

SUBJECTS = ("stars", "bees", "bread")
ID_PREFIX = "x:"
COLUMNS = {"title": "Titel"}


@dataclass(frozen=True)
class Entry:
    """What one version of a file says about a work."""

    work: Work
    subject: str
    year: int
    mistyped: bool = False
    label: str = ""
    cites: tuple[Work, ...] = ()

    @property
    def title(self):
        title = self.work.title
        return title[:3] + title[4:] if self.mistyped else title

    def as_work(self):
        return replace(self.work, title=self.title, year=self.year, cites=self.cites)


def own_table(entries):
    rows = [
        (e.work.number, e.title, e.year, e.work.abstract, e.label, e.work.doi,
         "; ".join(cited.doi for cited in e.cites))
        for e in entries
    ]  # fmt: skip
    return table(["id", "Titel", "year", "abstract", "label", "doi", "references"], rows)


def web_of_science(entries):
    return wos([entry.as_work() for entry in entries])


def reference_manager(entries):
    """No ids and no DOIs, so only its values tell a record."""
    return ris([entry.as_work() for entry in entries])


@dataclass(eq=False)
class File:
    name: str
    write: object
    entries: list[Entry] = field(default_factory=list)
    history: list[list[Entry]] = field(default_factory=list)

    def text(self):
        return self.write(self.entries)

    def change(self, entries):
        self.history.append(self.entries)
        self.entries = entries


class Library:
    """Makes the files and edits them."""

    def __init__(self, rng):
        self.rng, self.numbers, self.citable = rng, count(1), []
        self.files = [
            File("papers.csv", own_table),
            File("library.ris", reference_manager),
            File("january/savedrecs.txt", web_of_science),
            File("february/savedrecs.txt", web_of_science),
        ]
        for _ in range(12):
            for file in self.files:
                file.entries.append(self.new_entry(file))
        # Two searches find this work. It is never edited, so the files agree about it.
        self.shared = self.files[2].entries[0]
        self.files[3].entries.append(self.shared)

    def new_entry(self, file):
        rng, number = self.rng, next(self.numbers)
        subject = rng.choice(SUBJECTS)
        phrases = PHRASES[subject].split(", ")
        has_doi = file.write is not reference_manager
        work = Work(
            number,
            "{} and {} in survey {}".format(*rng.sample(phrases, 2), number).capitalize(),
            author=f"{subject.title()}{rng.choice(['son', 'berg', 'ford'])}",
            page=str(number),
            doi=f"10.5555/{number}" if has_doi else "",
            abstract=f"Trial {number}. "
            + " ".join(f"On the {p}." for p in rng.choices(phrases, k=6)),
        )
        alike = [entry.work for entry in self.citable if entry.subject == subject]
        cites = tuple(rng.sample(alike, min(2, len(alike)))) if has_doi else ()
        entry = Entry(work, subject, rng.randint(2000, 2010), cites=cites)
        self.citable += [entry] * has_doi
        return entry

    def correct(self, file):
        """Change one value of one record."""
        entry = self.rng.choice([entry for entry in file.entries if entry is not self.shared])
        changes = [{"year": entry.year + 9}, {"mistyped": not entry.mistyped}]
        changes += [{"cites": entry.cites[1:]}] * bool(entry.cites)
        changes += [{"label": "" if entry.label else entry.subject}] * (file.write is own_table)
        corrected = replace(entry, **self.rng.choice(changes))
        file.change([corrected if other is entry else other for other in file.entries])

    def add(self, file):
        entries = list(file.entries)
        entries.insert(self.rng.randint(0, len(entries)), self.new_entry(file))
        file.change(entries)

    def delete(self, file):
        if len(file.entries) > 8:
            file.change(self.rng.sample(file.entries, len(file.entries) - 1))

    def revert(self, file):
        if file.history:
            file.change(self.rng.choice(file.history))

    def overwrite(self, file):
        """A different export takes the file's name."""
        file.entries, file.history = [self.new_entry(file) for _ in range(9)], []


@dataclass
class Loaded:
    path: object
    newest: list[Entry]
    entries: dict[int, Entry]
    """By work: the last that any version of the file said."""


class Reference:
    """What the workspace should hold."""

    def __init__(self):
        self.sources: dict[File, Loaded] = {}
        self.removed: set[int] = set()

    def load(self, file, path, *, by_name=False):
        before = self.sources.get(file)
        if by_name and before and before.path == path and set(before.newest) == set(file.entries):
            self.removed -= {entry.work.number for entry in file.entries}
        entries = {entry.work.number: entry for entry in file.entries}
        self.sources[file] = Loaded(
            path, file.entries, (before.entries if before else {}) | entries
        )

    def entries(self):
        return {
            number: entry
            for source in self.sources.values()
            for number, entry in source.entries.items()
            if number not in self.removed
        }

    def papers(self):
        """Each paper's values, its abstract first: that is unique, and never edited."""
        return sorted(
            (e.work.abstract, e.title, e.year, e.work.doi, e.label) for e in self.entries().values()
        )

    def links(self):
        """The citations, and the references to works that are not there."""
        entries = self.entries()
        pairs = [(entry.work, cited) for entry in entries.values() for cited in entry.cites]
        return (
            sorted((a.abstract, b.abstract) for a, b in pairs if b.number in entries),
            sorted((a.abstract, b.doi) for a, b in pairs if b.number not in entries),
        )

    def listing(self):
        return sorted((str(source.path), len(source.entries)) for source in self.sources.values())
