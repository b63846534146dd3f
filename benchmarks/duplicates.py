"""Finding labelled duplicates, beside bib-dedupe: from a CSV file to groups of records."""

import os
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from citeloom.loaders.reading import Input, read_inputs
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage.record_index import RecordIndex

from .support.corpora import SHARED

FOLDER = SHARED / "exports/duplicates"
SETS = ("stroke", "haematology", "digital_work")

Groups = list[list[str]]
Method = Callable[[Path], Groups]


def citeloom(file: Path) -> Groups:
    """Rows with ids would stay apart, so the ids are read as labels, which merging ignores."""
    index = RecordIndex.of(read_inputs([Input(file, columns={"label": "row"})])[0].pages)
    rows = pd.Series([index.record(row).label for row in range(len(index.keys))])
    papers = pd.Series(merge_records(index).paper_of)
    merged = papers.duplicated(keep=False)
    return rows[merged].groupby(papers[merged]).agg(list).tolist()


def bib_dedupe(file: Path) -> Groups:
    from bib_dedupe.bib_dedupe import block, cluster, match, prep

    records = pd.read_csv(file).rename(columns={"row": "ID"})
    quiet = {"verbosity_level": 0}
    return cluster(match(block(prep(records, **quiet), **quiet), **quiet), **quiet)


def score(found: Groups, truth: Groups) -> tuple[int, int]:
    """How many surplus records were rightly removed, and how many different works were merged."""
    work_of = {row: number for number, group in enumerate(truth) for row in group}
    works = [len({work_of.get(row, row) for row in group}) for group in found]
    return sum(map(len, found)) - sum(works), sum(works) - len(works)


def run(method: Method, file: Path) -> tuple[float, float, Groups]:
    """The seconds that passed, the processor's seconds in all processes, and the result."""
    started, busy = time.perf_counter(), sum(os.times()[:4])
    groups = method(file)
    return time.perf_counter() - started, sum(os.times()[:4]) - busy, groups


def main() -> None:
    methods: list[Method] = [citeloom]
    if find_spec("bib_dedupe"):
        import_module("bib_dedupe.bib_dedupe")  # Neither method's imports are timed.
        methods.append(bib_dedupe)
    print(f"{'Set':14}{'Method':19}Found   Share  False merges  Seconds    CPU")
    for name in SETS:
        truth = [ids.split(";") for ids in pd.read_csv(FOLDER / f"{name}_groups.csv").merged_ids]
        surplus = sum(map(len, truth)) - len(truth)
        table = pd.read_csv(FOLDER / f"{name}.csv.gz", dtype=str, keep_default_na=False)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "records.csv"
            table.rename(columns={"ID": "row"}).to_csv(file, index=False)
            for method in methods:
                seconds, busy, groups = run(method, file)
                right, wrong = score(groups, truth)
                print(
                    f"{name:14}{method.__name__:12}{f'{right} of {surplus}':>12}"
                    f"{right / surplus:8.3f}{wrong:14}{seconds:9.2f}{busy:7.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
