"""Which mentions are one person. No database."""

import pytest

from citeloom.loaders.entities.authors import Authors
from citeloom.loaders.entities.entity import PaperFacts
from citeloom.loaders.entities.shards import Blocks, deal
from citeloom.loaders.entities.thesaurus import Thesaurus


def people(*papers, entries=None):
    """For each paper, a number for its first author. A paper is its authors, or its facts."""
    facts = [
        PaperFacts(id=str(n), **({"authors": p.split("; ")} if isinstance(p, str) else p))
        for n, p in enumerate(papers)
    ]
    authors = Authors(Thesaurus(entries))
    found = authors.resolve(mention for paper in facts for mention in authors.mentions(paper))
    key_of = {(m.paper, m.position): entity["match_key"] for entity, own in found for m in own}
    keys = [key_of.get((paper.id, 0)) for paper in facts]
    return [key and keys.index(key) for key in keys]


@pytest.mark.parametrize(
    "names",
    [
        "Gimenez, O|Gimenez, Olivier|Gimenez O.|Olivier Gimenez|GIMENEZ O|Giménez, O.",
        "Böhning, D|Bohning, Dankmar|Boehning, D.",
        "Royle JA|Royle, J. Andrew|Royle, J. Andy",
        "van der Berg, Jan|Berg, Jan van der|Van Der Berg J.",
        "Luque-Larena, Juan Jose|Jose Luque-Larena, Juan|Luque Larena, J. J.",
        "O'Brien, Timothy G.|OBrien, Tim",
    ],
)
def test_forms_of_a_distinctive_name_are_one_person(names):
    assert set(people(*names.split("|"))) == {0}


@pytest.mark.parametrize(
    "papers",
    [
        "Wang, Y; Quill, A|Wang, Y; Reed, B",
        "Smith, J|Smith, J",
        "Gimenez, Olivier|Gimenez, Oscar|Gimenez, O",
        "Quill, Daniel|Quill, Daniela",
        "Quill, J. A.|Quill, J. B.",
        "Xu, Li; Quill, A|Xue, Li; Quill, A",
        "Wang, Xiao; Quill, A|Wang, Xiaoli; Quill, A",
    ],
)
def test_namesakes_and_doubtful_names_stay_apart(papers):
    assert people(*papers.split("|")) == list(range(papers.count("|") + 1))


def test_coauthors_and_addresses_tell_who_is_meant():
    assert people("Wang, Y; Quill, A", "Wang, Y; Reed, B", "Wang, Yan; Quill, A") == [0, 1, 0]
    assert people("Quill, Ann", "Quill, Amy; Reed, B", "Quill, A; Reed, B") == [0, 1, 1]
    at = ["Lanzhou Univ, Lanzhou, China", "Lanzhou University, Lanzhou, China", "MIT, Boston, USA"]
    assert people(*({"authors": ["Wang, Yan"], "addresses": [a]} for a in at)) == [0, 0, 2]


def test_a_misspelt_name_needs_a_shared_coauthor():
    known = ["Quill, Matthew; Reed, B"] * 3
    assert people(*known, "Quill, Mathew; Reed, B", "Quill, Mathew") == [0, 0, 0, 3, 3]
    assert people(*known, "Quill, Mathew; Reed, B", "Quill, Mattheo") == [0, 0, 0, 0, 4]


def test_ids_come_before_names():
    names = ["Quill, Ann", "Reed, Ann", "Quill, Ann"]
    papers = ({"authors": [n], "author_orcids": [o]} for n, o in zip(names, "112", strict=True))
    assert people(*papers) == [0, 0, 2]


def test_two_authors_of_one_paper_are_two_people():
    authors, paper = Authors(Thesaurus()), PaperFacts(id="1", authors=["Quill, A", "Quill, Ann"])
    assert len(list(authors.resolve(authors.mentions(paper)))) == 2


def test_the_thesaurus_joins_and_drops_people():
    papers = ("Quill, Ann", "Reed, Ann", "Moss, B", "[Anonymous]")
    assert people(*papers, entries={"quill, a": "reed, ann", "moss b": ""}) == [0, 0, None, None]


def test_shards_give_the_same_people_as_the_whole():
    """One ORCID joins two surnames, which must then share a shard."""
    lists = [
        "Quill, Ann; Reed, B",
        "Moss, C; Reed, Bo",
        "Thorn, Ann; Wang, Y",
        "Wang, Yan; Moss, C",
    ]
    papers = [PaperFacts(id=str(n), authors=names.split("; ")) for n, names in enumerate(lists)]
    papers[0].author_orcids = papers[2].author_orcids = ["0000-0002-1825-0097", ""]
    authors = Authors(Thesaurus())
    mentions = [mention for paper in papers for mention in authors.mentions(paper)]
    shards = deal([Blocks.of([(m.block, *m.ids) for m in mentions])], size=1)
    found = [person for rows in shards for person in authors.resolve(mentions[r] for r in rows)]
    assert len(shards) == 4
    assert sorted(found, key=str) == sorted(authors.resolve(mentions), key=str)
    assert ["Quill, Ann", "Thorn, Ann"] in [entity["spellings"] for entity, _ in found]
