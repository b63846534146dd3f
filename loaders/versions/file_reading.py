"""Reads the files of a load, each with the options of the source that it continues."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...core.advice import option
from ...core.errors import CiteloomError
from ...core.plurals import count
from ...core.progress import Advance, stage
from ..files.inputs import content_hash, list_inputs
from ..parsing.values import clean
from ..reading import Input, Reading, read_inputs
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
        Columns(self._as_given(Options()).columns)  # Refuses an unknown field at once.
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
            for path in list_inputs(named):
                files.setdefault(place_of(path), InputFile(path, named, place_of(path)))
        what = clean(str(paths[0])) if len(paths) == 1 else count(len(files), "file")
        with stage(f"Reading {what}", len(files) if len(files) > 1 else None) as advance:
            opened = [file for file in files.values() if self._open(file, only_new)]
            advance(len(files) - len(opened))
            _read(opened, self._likely_options, advance)
        self._match(list(files.values()))
        for named in filter(Path.is_dir, paths):
            self._note_folder(named, [file for file in files.values() if file.named == named])
        if misread := [file for file in opened if file.options != self._right_options(file)]:
            _read(misread, self._right_options)
            self._match(list(files.values()))
        return list(files.values())

    def check_columns(self, files: Sequence[InputFile]) -> None:
        """Refuse a column that the user named in this load, and that no table has."""
        for name, header in self._given.items():
            if header and not any(name in file.reading.used_columns for file in files):
                raise CiteloomError(
                    f"Nothing was loaded: no table has the column {header!r}, given as "
                    f"{option('columns', f'{name}={header}')}. Check its spelling against the "
                    "header."
                )

    def _open(self, file: InputFile, only_new: bool) -> bool:
        """Whether the file is to be read."""
        file.size = _size_of(file.path)
        try:
            file.content = content_hash(file.path)
        except UnreadableError as error:
            file.reading = Reading(failed=[f"{file.path}: {error}"])
            return False
        file.unchanged = only_new and self._is_loaded(file)
        return not file.unchanged

    def _is_loaded(self, file: InputFile) -> bool:
        source = self._at_path.get(file.place)
        if source and source.content == file.content:
            return not source.is_outdated
        # A copy that was left behind must not undo the corrections in the newer one.
        newer = self._left_behind.get((file.place, file.content))
        return newer is not None and os.path.exists(newer.path)  # noqa: PTH110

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


def _read(
    files: Sequence[InputFile],
    options_of: Callable[[InputFile], Options],
    advance: Advance = lambda _: None,
) -> None:
    for file in files:
        file.options = options_of(file)
    inputs = [Input(file.path, file.options.id_prefix, file.options.columns) for file in files]
    for file, reading in zip(files, read_inputs(inputs, advance), strict=True):
        if _size_of(file.path) != file.size:  # Its hash would not be that of what was read.
            problem = "it changed while it was read. Load it again when it is complete."
            reading = Reading(failed=[f"{file.path}: {problem}"])
        source = Source(
            file.place,
            file.content,
            reading.pages,
            reading.reports,
            file.size,
            file.options,
            partly_read=bool(reading.failed),
        )
        file.reading, file.source = reading, source if reading.pages else None


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # Reading it gives the message.


def place_of(path: Path) -> str:
    """The absolute path, as text that the database can store."""
    return os.fsencode(path.resolve()).decode(errors="replace")
