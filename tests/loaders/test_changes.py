"""What a small change is found to reach, against matching every reference before and after it."""

import random

import numpy as np
import pytest
from msgspec import structs

from citeloom.loaders.changes import entry_files, scope
from citeloom.loaders.changes.cache import Cache
from citeloom.loaders.records import Record, Reference
from citeloom.loaders.resolution.citations.reference_matching import match_references
from citeloom.loaders.resolution.entries import Entries
from citeloom.loaders.resolution.grouping import merge_records
from citeloom.loaders.storage.pages import paginate
from citeloom.loaders.storage.record_index import RecordIndex, StoredPage

SOURCES = ("ANALYSIS MANAGEMENT", "ANALYSIS MANAGEMENT ANIM", "J BEES", "HANDBOOK HONEYMAKING")
WORKS = 60


def work(number):
    """Few authors, years and sources, so that different works are easily confused."""
    rng = random.Random(number)
    return Reference(
        author=f"{rng.choice(['Abelson', 'Bakerman', 'Carlsberg', 'Dunmore', 'Elfving'])} A",
        year=rng.choice([2001, 2002]),
        title=f"The dances of the honey bees, in survey {number % 50}",
        volume=str(rng.randint(1, 3)),
        page=str(number),
        doi=f"10.5555/{number}",
        other_id=f"pmid:{number + 1}",
        text=rng.choice(SOURCES),
    )


def reference(rng):
    """Says only a part of what is known about a work, and now and then something wrong."""
    whole = work(rng.randrange(WORKS))
    if rng.random() < 0.1:
        field = rng.choice(["author", "year", "doi", "text"])
        whole = structs.replace(whole, **{field: getattr(work(rng.randrange(WORKS)), field)})
    shares = {"title": 0.15, "volume": 0.5, "page": 0.5, "doi": 0.3, "other_id": 0.1}
    told = {name: getattr(whole, name) for name, share in shares.items() if rng.random() < share}
    text = f"{whole.author}, {whole.year}, {whole.text}, {told.get('page', '')}"
    return Reference(author=whole.author, year=whole.year, text=text, **told)


def record(rng):
    own = work(rng.randrange(WORKS // 2))
    cited = [work(rng.randrange(WORKS)) for _ in range(rng.choice([0, 0, 2]))]
    lists = {
        "references": [reference(rng) for _ in range(rng.randrange(5))],
        "cites": [rng.choice([other.doi, other.other_id]) for other in cited],
    }
    if rng.random() < 0.15:
        return Record(id=own.doi, list_only=True, **lists)
    return Record(
        title=own.title,
        authors=[own.author],
        year=own.year,
        volume=own.volume,
        pages=rng.choice([own.page, ""]),
        doi=rng.choice([own.doi, ""]),
        pmid=rng.choice([own.other_id[5:], "", ""]),
        **lists,
    )


def index_of(pages):
    stored = [StoredPage.of(page, id_, id_) for id_, page in pages.items()]
    return RecordIndex(stored, lambda id_, part: getattr(pages[id_], part))


def shown(papers, links):
    """For each paper's digest, what it cites and how its own references show outside works."""
    targets = np.concatenate([papers.whole_digests, links.works])
    found = {digest: set() for digest in papers.whole_digests.tolist()}
    for citing, cited in zip(links.citing, links.cited, strict=True):
        found[targets[citing]].add(targets[cited])
    for key, row, entry in zip(links.works, links.shown_by, links.shown_entry, strict=True):
        found[targets[papers.paper_of[row]]].add((key, papers.index.keys["digest"][row], entry))
    return found


def check_change(pages, old_ids, new_ids, folder):
    """Gives the share of the papers that the change was found to reach."""
    index, cache = index_of({id_: pages[id_] for id_ in sorted(old_ids | new_ids)}), Cache(folder)
    before, after = (
        merge_records(index.of_pages(ids), (), cache.judgements) for ids in (old_ids, new_ids)
    )
    assert np.array_equal(after.papers, merge_records(after.index).papers)
    new_rows = np.flatnonzero(after.index.live & ~before.index.live)
    found = scope.find_scope(before, after, cache.update(index), new_rows)

    old, new = match_references(before), match_references(after)
    was, right, local = shown(before, old), shown(after, new), shown(after, found.links)
    for digest, is_in_scope in zip(after.whole_digests.tolist(), found.papers, strict=True):
        assert (local if is_in_scope else was)[digest] == right[digest]
    assert set(found.former_works) == set(old.works) - set(new.works)
    lists = new_rows[index.keys["list_only"][new_rows]]
    assert np.array_equal(found.links.waiting[lists], new.waiting[lists])
    return found.papers.mean()


def wander(pages, rng, steps, folder):
    """Adds a page, drops one or does both, again and again."""
    ids, reached = set(rng.sample(sorted(pages), len(pages) * 2 // 3)), []
    for _ in range(steps):
        changed = ids ^ set(rng.sample(sorted(pages), rng.randint(1, 2)))
        reached.append(check_change(pages, ids, changed, folder))
        ids = changed
    return np.mean(reached)


@pytest.mark.parametrize("seed", range(4))
def test_a_change_reaches_only_its_scope(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(entry_files, "FILE_ENTRIES", 40)
    monkeypatch.setattr(entry_files, "MOST_SMALL_FILES", 3)
    rng = random.Random(seed)
    pages = {str(n): next(paginate([record(rng)], "file")) for n in range(20 + 15 * seed)}
    assert 0 < wander(pages, rng, 12, tmp_path) < 0.5
    assert len(list(tmp_path.glob("*/*.npy"))) < 15


def test_a_change_that_reaches_too_far_has_no_scope(tmp_path, monkeypatch):
    monkeypatch.setattr(scope, "MANY_ENTRIES", 0)
    cited = [Reference(doi="10.5555/famous")]
    records = (Record(id=str(n), references=cited) for n in range(20))
    index = index_of({record.id: next(paginate([record], "file")) for record in records})
    before, after = merge_records(index.of_pages({"1", "2"})), merge_records(index)
    assert scope.find_scope(before, after, Cache(tmp_path).update(index), np.arange(0)) is None


def test_records_are_compared_once(tmp_path, monkeypatch):
    twins = [Record(title=work(1).title, year=2001, doi="10.5555/1", venue=name) for name in "AB"]
    twins[0].vendor_id = "WOS:1"
    index, cache = index_of({"0": next(paginate(twins, "file"))}), Cache(tmp_path)
    assert merge_records(index, (), cache.judgements).count == 1
    cache.update(index)
    monkeypatch.delattr(Entries, "_compare")
    assert merge_records(index, (), Cache(tmp_path).judgements).count == 1


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, caplog):
    (tmp_path / "file").touch()
    index = index_of({"0": next(paginate([Record(id="1", cites=["2"])], "file"))})
    assert Cache(tmp_path / "file").update(index) is None
    assert "cannot be written" in caplog.text
