"""How well mentions are joined into people, with every id hidden and one kind used as the truth."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from msgspec import convert, msgpack, structs

from citeloom.loaders.entities.authors import Authors
from citeloom.loaders.entities.entity import PaperFacts
from citeloom.loaders.entities.thesaurus import Thesaurus
from citeloom.loaders.parsing.names import split_name
from citeloom.loaders.reading import Input, read_inputs
from citeloom.loaders.storage.pages import unpack_records

from .support.corpora import SHARED

TRUTHS = {
    "capture/savedrecs.zip": "author_orcids",
    "scopus_csv/new2023_bibx_581.csv": "author_ids",
    "scopus_csv/pair_datasci_edu_scopus.csv": "author_ids",
}
Mention = tuple[str, int]


def read_papers(file: str) -> list[PaperFacts]:
    pages = read_inputs([Input(SHARED / "exports" / file)])[0].pages
    records = (msgpack.decode(record) for page in pages for record in unpack_records(page.records))
    return [convert(record | {"id": str(n)}, PaperFacts) for n, record in enumerate(records)]


def pairs(groups: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(groups).values())


def scores(found: Mapping[Mention, Hashable], truth: Mapping[Mention, str]) -> str:
    """Precision, recall and F over the pairs of mentions whose truth is known."""
    right = pairs((found.get(mention, mention), person) for mention, person in truth.items())
    precision = right / pairs(found.get(mention, mention) for mention in truth)
    recall = right / pairs(truth.values())
    return f"{precision:.3f} / {recall:.3f} / {2 * precision * recall / (precision + recall):.3f}"


def main() -> None:
    print("| File | Mentions with an id | citeloom | Surname and initials |")
    for file, ids in TRUTHS.items():
        papers = read_papers(file)
        truth = {(p.id, at): id_ for p in papers for at, id_ in enumerate(getattr(p, ids)) if id_}
        hidden = [structs.replace(paper, author_orcids=[], author_ids=[]) for paper in papers]
        authors = Authors(Thesaurus())
        people = authors.resolve(m for paper in hidden for m in authors.mentions(paper))
        found = {(m.paper, m.position): entity["match_key"] for entity, own in people for m in own}
        names = {(p.id, at): split_name(name) for p in papers for at, name in enumerate(p.authors)}
        plain = {mention: (name.surname.lower(), name.initials) for mention, name in names.items()}
        print(f"| {file} | {len(truth):,} | {scores(found, truth)} | {scores(plain, truth)} |")


if __name__ == "__main__":
    main()
