"""The rows of Parquet files and of lists of JSON objects, as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import chain
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from .. import limits
from ..parsing.values import as_list
from ..records import UnreadableError
from ..storage.keys import fold
from .vendors import HEADERS

Rows = Iterator[tuple[int, Sequence[str]]]

_KNOWN_HEADERS = frozenset(chain.from_iterable(HEADERS.values()))
_NAMES = (
    *("name", "display_name", "literal", "id", "paperId", "paper_id", "doi", "DOI"),
    *("title", "text", "unstructured"),
)


def parquet_rows(data: bytes) -> Rows:
    try:
        file = parquet.ParquetFile(BytesIO(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size = sum(max(group.total_byte_size, group.num_rows) for group in groups)
        limits.check_size(size, limits.unpacked_limit(len(data)), "its unpacked size")
        yield 0, file.schema_arrow.names
        yield from enumerate(batch_rows(file.iter_batches(10_000)), 1)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise UnreadableError("the Parquet file is damaged or cut short. Save it again.") from error


def object_rows(objects: Iterable[tuple[int, Mapping[str, Any]]]) -> Rows:
    """JSON objects as a table, whose header has each key that any of them has."""
    header: dict[str, str] = {}
    columns: dict[str, int] = {}
    rows = []
    for line, nested in objects:
        item = _flattened(nested)
        for key in [key for key in item if key not in columns]:
            header.setdefault(fold(key), key)
            columns[key] = list(header).index(fold(key))
        if len(header) > 1_000:
            raise UnreadableError("its objects have more than 1,000 different keys.")
        rows.append((line, {columns[key]: as_cell(value) for key, value in item.items()}))
    yield 0, list(header.values())
    for line, cells in rows:
        yield line, [cells.get(column, "") for column in range(len(header))]


def _flattened(item: Mapping[str, Any]) -> Mapping[str, Any]:
    """Lifts known fields out of inner objects, such as Semantic Scholar's `externalIds.DOI`."""
    flat = dict(item)
    for key, value in item.items():
        if isinstance(value, dict):
            inner = {f"{key}.{name}": part for name, part in value.items()}
            flat |= {name: part for name, part in inner.items() if fold(name) in _KNOWN_HEADERS}
            if inner.keys() & flat.keys() and fold(key) not in _KNOWN_HEADERS:
                del flat[key]
    return flat


def batch_rows(batches: Iterable[pa.RecordBatch]) -> Iterator[Sequence[str]]:
    return chain.from_iterable(zip(*map(_column, b.columns), strict=True) for b in batches)


def _column(values: pa.Array) -> list[str]:
    if pa.types.is_nested(values.type) or pa.types.is_floating(values.type):
        return [as_cell(value) for value in values.to_pylist()]
    try:
        return values.cast(pa.large_string()).fill_null("").to_numpy(False).tolist()
    except pa.ArrowException:
        return [""] * len(values)  # A column that is no text, such as images.


def as_cell(value: Any, depth: int = 0) -> str:
    """A value of JSON or Parquet as text. An object gives its name, or else its id."""
    if isinstance(value, str):
        return value
    if value is None or depth > 5:
        return ""
    if isinstance(value, list):
        return as_list(as_cell(item, depth + 1) for item in value)
    if isinstance(value, dict):
        family = " ".join(
            str(value[k]) for k in ("non-dropping-particle", "family") if value.get(k)
        )
        if family:
            return f"{family}, {value['given']}" if value.get("given") else family
        return next((as_cell(value[key], depth + 1) for key in _NAMES if value.get(key)), "")
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def dig(value: Any, *path: str | int) -> Any:
    """What JSON holds under these keys and positions, or None if it has another shape."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and len(value) > step else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def listed(value: Any, *path: str | int) -> list[Any]:
    """The list that JSON holds under these keys, or an empty one."""
    found = dig(value, *path)
    return found if isinstance(found, list) else []
