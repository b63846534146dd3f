"""Large inputs take other paths than small ones. Each path must give the same result."""

import random
from dataclasses import astuple

import numpy as np
import pytest
from made_up_exports import save, zipped

from benchmarks.support.real_shaped import write_exports
from citeloom.core import scratch, workers
from citeloom.loaders import reading
from citeloom.loaders.reading import Input, read_inputs
from citeloom.loaders.resolution.citations import reference_shards
from citeloom.loaders.resolution.citations.reference_matching import match_references
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage import pages
from citeloom.loaders.storage.record_index import RecordIndex


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large") / "exports"
    write_exports(folder, 200)
    return next(folder.iterdir())


def plain(readings):
    return [
        (r.reports, r.failed, r.unknown, r.used_columns, [bytes(p.records) for p in r.pages])
        for r in readings
    ]


def test_files_give_the_same_here_streamed_and_in_other_processes(export, tmp_path, monkeypatch):
    members = {"a.txt": export.read_text("utf-8"), "b.csv": "id,Titel\n1,Bees\n", "c.txt": "Hi"}
    archive = save(tmp_path, "all.zip", zipped(members))
    cut = save(tmp_path, "cut.zip", archive.read_bytes()[:-30])
    inputs = [Input(path, "x:", {"title": "Titel"}) for path in (export, archive, cut, export)]
    here = read_inputs(inputs)
    assert [len(r.reports) for r in here] == [1, 2, 0, 1]
    assert here[1].used_columns == {"title"}
    monkeypatch.setattr(scratch, "IN_MEMORY", 1_000)
    monkeypatch.setattr(workers, "ALONE_SECONDS", -1)
    assert plain(read_inputs(inputs)) == plain(here)
    monkeypatch.setattr(reading, "SENT_WHOLE", 1_000)
    assert plain(read_inputs(inputs)) == plain(here)


def test_records_can_be_read_in_any_order(export, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_BYTES", 50_000)
    index = RecordIndex.of(read_inputs([Input(export)])[0].pages)
    rows = random.Random(0).choices(range(200), k=1_000)
    assert len(index.pages) > 20
    assert [int(index.record(row).vendor_id[4:]) for row in rows] == rows


def test_the_number_of_shards_changes_no_link(export, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_BYTES", 50_000)
    papers = merge_records(RecordIndex.of(read_inputs([Input(export)])[0].pages))
    whole = match_references(papers)
    assert (whole.cited < papers.count).sum() > 200
    monkeypatch.setattr(reference_shards, "SHARD_ENTRIES", 700)
    assert all(map(np.array_equal, astuple(match_references(papers)), astuple(whole)))
