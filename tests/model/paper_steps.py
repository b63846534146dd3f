"""What a user does with files and papers, done to the workspace and to the reference alike."""

from contextlib import suppress
from itertools import count
from unittest.mock import patch

from made_up_exports import save

from citeloom.graph.connection import Graph
from citeloom.graph.papers.identifiers import find_paper
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.papers.sources import list_sources
from citeloom.jobs.update import update

from .library import COLUMNS, ID_PREFIX, Library, Reference, web_of_science

PAPERS = """MATCH (p:Paper)
RETURN p.abstract, p.title, p.year, coalesce(p.doi, ''), coalesce(p.label, '')"""
IDS = "MATCH (p:Paper) RETURN p.abstract, p.id"
CITATIONS = "MATCH (a:Paper)-[:CITES]->(b) RETURN a.abstract, b.abstract"
REFERENCES = (
    "MATCH (r:Reference) OPTIONAL MATCH (a:Paper)-[:REFERS_TO]->(r) RETURN a.abstract, r.doi"
)


class StoppedError(Exception):
    pass


class PaperModel:
    """Each step gives a line for the log, or None if it is not possible now."""

    def __init__(self, graph, rng, home):
        self.graph, self.rng, self.home = graph, rng, home
        self.library, self.reference = Library(rng), Reference()
        self.numbers, self.ids = count(), {}
        self.folder = home / "exports"
        for file in self.library.files:
            self.reference.load(file, self._save(file))
        load(graph, self.folder, id_prefix=ID_PREFIX, columns=COLUMNS)
        self.steps = [
            *(self.edit, self.edit, self.revert, self.load, self.update, self.move, self.upload),
            *(
                self.overwrite,
                self.half_copy,
                self.stop_a_load,
                self.remove_paper,
                self.remove_file,
            ),
        ]

    def check(self):
        assert self._rows(PAPERS) == self.reference.papers()
        assert (self._rows(CITATIONS), self._rows(REFERENCES)) == self.reference.links()
        listed = sorted((source.path, source.records) for source in list_sources(self.graph))
        assert listed == self.reference.listing()
        # A paper keeps its id for as long as it stays.
        ids = dict(self._rows(IDS))
        for abstract in ids.keys() & self.ids.keys():
            if ids[abstract] != self.ids[abstract]:
                assert find_paper(self.graph, self.ids[abstract]) == ids[abstract]
        self.ids = ids

    def edit(self):
        library, file = self.library, self._any_file()
        edits = self.rng.choices([library.correct, library.add, library.delete], [3, 1, 1], k=2)
        for edit in edits:
            edit(file)
        self._save(file)
        return f"{[edit.__name__ for edit in edits]} {file.name}; {self._load_somehow(file)}"

    def revert(self):
        self.library.revert(file := self._any_file())
        self._save(file)
        return f"revert {file.name}; {self._load_somehow(file)}"

    def load(self, file=None):
        file = file or self._any_file()
        assert not load(self.graph, self.folder / file.name).failed
        self.reference.load(file, self.folder / file.name, by_name=True)
        return f"load {file.name}"

    def update(self):
        before = self.reference.papers(), self.reference.links()
        report = update(self.graph, [self.folder])
        assert not report.problems
        for file in self.library.files:
            self.reference.load(file, self.folder / file.name)
        if before != (self.reference.papers(), self.reference.links()):
            assert report.summary() != "nothing changed"
        return f"update: {report.summary()}"

    def move(self):
        if not self.reference.sources:
            return None  # Nothing would show that the folder is the one that had the options.
        self.folder = self.folder.rename(self.home / f"exports-{next(self.numbers)}")
        self.library.correct(file := self._any_file())
        self._save(file)
        return f"move the folder; correct {file.name}; {self.update()}"

    def upload(self):
        """Correct a file and upload it. The next update finds the same in the watched folder."""
        if (file := self._any_file()) not in self.reference.sources:
            return None
        self.library.correct(file)
        uploads = self.home / "uploads" / str(next(self.numbers))
        path = save(uploads, self._save(file).name, file.text())
        load(self.graph, path)
        self.reference.load(file, path)
        self.check()
        return f"correct and upload {file.name}; {self.load(file)}"

    def overwrite(self):
        file = self.rng.choice([f for f in self.library.files if f.write is web_of_science])
        self.library.overwrite(file)
        self._save(file)
        return f"save another export as {file.name}; {self._load_somehow(file)}"

    def half_copy(self):
        self.library.add(file := self._any_file())
        text = file.text()
        cut = self.rng.randrange(len(text) // 4, len(text))
        save(self.folder, file.name, text[:cut])
        load(self.graph, self.folder / file.name, only_new=True)
        self._save(file)
        self.ids = {}  # A record that was cut may have been a paper of its own for a while.
        return f"copy {cut} of the {len(text)} characters of {file.name}, then all; {self.update()}"

    def stop_a_load(self):
        self.library.correct(file := self._any_file())
        self.library.add(file)
        allowed, transact = self.rng.randint(2, 12), Graph.transaction
        left = iter(range(allowed))

        def stopping(graph, work):
            if next(left, None) is None:
                raise StoppedError
            return transact(graph, work)

        with patch.object(Graph, "transaction", stopping), suppress(StoppedError):
            load(self.graph, self._save(file))
        return f"stop loading {file.name} after {allowed} transactions; {self.update()}"

    def remove_paper(self):
        if not (entries := self.reference.entries()):
            return None
        number = self.rng.choice(sorted(entries))
        id_ = self.ids[entries[number].work.abstract]
        assert remove(self.graph, id_).removed == 1
        self.reference.removed.add(number)
        return f"remove {id_}"

    def remove_file(self):
        if (file := self._any_file()) not in self.reference.sources:
            return None
        remove(self.graph, self.reference.sources.pop(file).path)
        return f"remove {file.name}"

    def _load_somehow(self, file):
        return self.update() if self.rng.random() < 0.5 else self.load(file)

    def _any_file(self):
        return self.rng.choice(self.library.files)

    def _save(self, file):
        return save(self.folder, file.name, file.text())

    def _rows(self, query):
        with self.graph.session() as session:
            return sorted(map(tuple, session.run(query).values()))
