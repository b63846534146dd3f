"""Reads the files of a load, each with the options of the source that it continues."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...core.progress import stage
from ..files.inputs import content_hash, list_inputs
from ..parsing.values import clean
from ..reading import Reading, read_input
from ..records import UnreadableError
from ..tables.columns import Columns
from .predecessors import IndexOf, Predecessor, common_ending, find_predecessors
from .source import Options, Source, StoredSource

NAMESAKES = 100
"""Of the sources with a file's name, only the newest so many may lend it their options."""


@dataclass
class InputFile:
    path: Path
    """As the user gave it, or below the folder that they gave."""
    named: Path
    """That file or folder."""
    place: str
    """The absolute path, by which its source is known."""
    content: str = ""
    size: int = 0
    unchanged: bool = False
    """Whether it was passed over, because it is loaded already."""
    options: Options = field(default_factory=Options)
    reading: Reading = field(default_factory=Reading)
    source: Source | None = None
    """None if it gave no records."""
    predecessors: list[Predecessor] = field(default_factory=list)


class FileReader:
    """A file must be read to know its source, and its source knows how to read it.

    So each file is first read with the options of its likeliest source, and again in the rare
    case that its records show another.
    """

    def __init__(
        self,
        stored: Sequence[StoredSource],
        index_of: IndexOf,
        folders: Mapping[str, Options],
        id_prefix: str | None,
        columns: Mapping[str, str],
    ) -> None:
        self.folders = dict(folders)
        """The options for the new files of each folder that was loaded, now or earlier."""
        self._stored = [source for source in stored if source.content]
        self._index_of, self._id_prefix, self._given = index_of, id_prefix, columns
        self._columns: dict[str, Columns] = {}
        self._columns_for(self._as_given(Options()))
        self._at_path = {source.path: source for source in self._stored}
        self._with_content = {source.content: source for source in self._stored}
        self._named = defaultdict(list)
        for source in self._stored:
            self._named[Path(source.path).name].append(source)
        self._left_behind = {
            place: source for source in self._stored for place in source.earlier_places.items()
        }

    def read(self, paths: Sequence[Path], *, only_new: bool) -> list[InputFile]:
        files: dict[str, InputFile] = {}
        for named in paths:
            inputs = [path for path in list_inputs(named) if place_of(path) not in files]
            total = len(inputs) if len(inputs) > 1 else None
            with stage(f"Reading {clean(str(named))}", total) as advance:
                for path in inputs:
                    file = files[place_of(path)] = InputFile(path, named, place_of(path))
                    self._open(file, only_new)
                    advance(1)
        self._match(list(files.values()))
        for named in filter(Path.is_dir, paths):
            self._note_folder(named, [file for file in files.values() if file.named == named])
        opened = [file for file in files.values() if file.content and not file.unchanged]
        if misread := [file for file in opened if file.options != self._right_options(file)]:
            for file in misread:
                self._read(file, self._right_options(file))
            self._match(list(files.values()))
        return list(files.values())

    def check_columns(self) -> None:
        """Refuse a column that the user named in this load, and that no table has."""
        unused = {
            name: header
            for name, header in self._given.items()
            if all(name in columns.unused for columns in self._columns.values())
        }
        Columns(unused).check_used()

    def _open(self, file: InputFile, only_new: bool) -> None:
        file.size = _size_of(file.path)
        try:
            file.content = content_hash(file.path)
        except UnreadableError as error:
            file.reading = Reading(failed=[f"{file.path}: {error}"])
            return
        file.unchanged = only_new and self._is_loaded(file)
        if not file.unchanged:
            self._read(file, self._likely_options(file))

    def _is_loaded(self, file: InputFile) -> bool:
        source = self._at_path.get(file.place)
        if source and source.content == file.content:
            return not source.is_outdated
        # A copy that was left behind must not undo the corrections in the newer one.
        newer = self._left_behind.get((file.place, file.content))
        return newer is not None and os.path.exists(newer.path)  # noqa: PTH110

    def _read(self, file: InputFile, options: Options) -> None:
        file.options = options
        try:
            file.reading = read_input(file.path, options.id_prefix, self._columns_for(options))
        except UnreadableError as error:
            file.reading = Reading(failed=[f"{file.path}: {error}"])
        if _size_of(file.path) != file.size:  # Its hash would not be that of what was read.
            problem = "it changed while it was read. Load it again when it is complete."
            file.reading = Reading(failed=[f"{file.path}: {problem}"])
        pages, reports, partly = file.reading.pages, file.reading.reports, bool(file.reading.failed)
        source = Source(
            file.place, file.content, pages, reports, file.size, options, partly_read=partly
        )
        file.source = source if pages else None

    def _match(self, files: list[InputFile]) -> None:
        # A source whose file is unchanged or cannot be read is still that file's.
        held = {file.place for file in files if not file.source}
        found = find_predecessors(
            [file.source for file in files if file.source],
            [source for source in self._stored if source.path not in held],
            self._index_of,
        )
        for file in files:
            file.predecessors = found.get(file.place, [])

    def _likely_options(self, file: InputFile) -> Options:
        source = self._with_content.get(file.content)
        here = self._at_path.get(file.place)
        source = here if here and (here.content == file.content or not source) else source
        namesakes = reversed(self._named[Path(file.place).name][-NAMESAKES:])
        source = source or max(
            namesakes, key=lambda other: common_ending(other.path, file.place), default=None
        )
        return self._as_given(source.options if source else self._folder_options(file.place))

    def _right_options(self, file: InputFile) -> Options:
        if file.predecessors:
            return self._as_given(file.predecessors[0].source.options)
        if not file.source and file.place in self._at_path:
            return file.options
        return self._as_given(self._folder_options(file.place))

    def _folder_options(self, place: str) -> Options:
        """Those of the nearest folder above the file that was loaded."""
        parents = (str(parent) for parent in Path(place).parents)
        return next((self.folders[path] for path in parents if path in self.folders), Options())

    def _note_folder(self, folder: Path, files: list[InputFile]) -> None:
        """A folder that was moved brings its options along with its files."""
        place = place_of(folder)
        came_from = (old.source.path for file in files for old in file.predecessors)
        if place in self.folders:
            options = self.folders[place]
        else:
            options = self._folder_options(next(came_from, place))
        self.folders[place] = self._as_given(options)

    def _as_given(self, options: Options) -> Options:
        return options.changed(self._id_prefix, self._given)

    def _columns_for(self, options: Options) -> Columns:
        """One for each choice of columns, because it notes which of them it has seen."""
        return self._columns.setdefault(repr(options.columns), Columns(options.columns))


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # Reading it gives the message.


def place_of(path: Path) -> str:
    """The absolute path, as text that the database can store."""
    return os.fsencode(path.resolve()).decode(errors="replace")
