"""`expand` and its suggestions, against a stand-in for OpenAlex."""

import json
import random

import pytest
from openalex import serving, work
from small_field import PHRASES

from citeloom.core.errors import CiteloomError
from citeloom.graph.status import counts
from citeloom.jobs.openalex.expand import accept, expand, refuse, suggestions
from citeloom.jobs.papers.load import load_records
from citeloom.jobs.papers.remove import remove
from citeloom.jobs.runs.cluster import cluster
from citeloom.loaders.records import Record

BEES, STARS = range(100, 130), range(200, 230)
TEXTBOOK = 900


def title(number):
    phrases = PHRASES["bees" if number in BEES else "stars"].split(", ")
    return " and ".join(random.Random(number).sample(phrases, 3)) + f", part {number}"


def made_up_work(number):
    """It cites the four before it on its subject, and a textbook that every field cites."""
    cites = [n for n in range(number - 4, number) if n in BEES or n in STARS]
    return work(number, title(number), doi=f"10.5555/{number}", cites=[*cites, TEXTBOOK])


@pytest.fixture
def api():
    textbook = work(TEXTBOOK, "Statistical methods for research", cited_by_count=80_000)
    with serving([*map(made_up_work, [*BEES, *STARS]), textbook]) as api:
        yield api


@pytest.fixture
def corpus(graph):
    """Four in five of the works, as another database gives them: no OpenAlex ids, no references."""
    numbers = [number for number in (*BEES, *STARS) if number % 5]
    records = [Record(doi=f"10.5555/{n}", title=title(n), label=str(n // 100)) for n in numbers]
    load_records(graph, records, "mine")
    return graph


def ids(found):
    return [suggestion["id"] for suggestion in found]


def test_the_fields_own_papers_come_before_a_textbook(corpus, api, cypher):
    cluster(corpus, method="labels")
    [(bees,)] = cypher(
        "MATCH (:Paper {doi: '10.5555/101'})-->()-->(c:Cluster:Current) RETURN DISTINCT c.topic"
    )
    found = expand(corpus, topic=bees)
    assert (sorted(ids(found[:-1])), found[-1]["id"]) == ([f"W{n}" for n in BEES[::5]], "W900")
    assert found[-1]["reason"] == "Cited by 24 of your papers; 80,000 citations in all"
    assert (counts(corpus)["papers"], suggestions(corpus, bees)) == (48, found)

    everything = {s["id"]: s for s in expand(corpus)}
    assert len(everything) == 13
    assert {id_ for id_, s in everything.items() if s["topic"] == bees} - {"W900"} == {
        f"W{number}" for number in BEES[::5]
    }
    assert everything["W105"]["reason"].startswith("Cited by 4 and cites 4 of your papers")


def test_only_what_is_accepted_is_loaded_and_refusals_last(corpus, api):
    expand(corpus)
    calls = len(api.requests)
    report = accept(corpus, ["W105", "https://openalex.org/W110"])
    assert (report.added, report.citations, len(api.requests)) == (2, 8, calls)
    refuse(corpus, "W900")
    remove(corpus, ["10.5555/110", "10.5555/201"])
    gone = {"W105", "W110", "W201", "W900"}
    assert gone.isdisjoint(ids(suggestions(corpus)) + ids(expand(corpus)))
    assert accept(corpus, "W900").added == 1
    with pytest.raises(CiteloomError, match="W7"):
        refuse(corpus, ["W115", "W7"])
    assert remove(corpus, "openalex-expand").papers == 47
    assert {"W105", "W115"} <= set(ids(expand(corpus)))


def test_a_newcomer_builds_a_field_from_ten_dois(cli, api):
    seeds = [f"https://doi.org/10.5555/{number}" for number in BEES[::3]]
    result = cli("expand", *seeds, "10.5555/unknown", "--json")
    assert "does not have 10.5555/unknown" in result.stderr
    assert len(json.loads(result.stdout)) == 21
    assert cli("suggestions", "refuse", "W900").stdout == "Refused 1 work.\n"
    assert "has 30 papers, 110 citations" in cli("suggestions", "accept", "--best", 50).stdout
    assert "No suggestions" in cli("suggestions").stdout


def test_a_spent_budget_repeats_no_call(corpus, api, cypher):
    expected, calls = expand(corpus), api.spent
    api.requests.clear()
    for _ in range(calls - 1):
        api.spent = 999
        with pytest.raises(CiteloomError, match="midnight UTC"):
            expand(corpus)
    api.spent = 999
    assert expand(corpus) == expected
    assert cypher("MATCH (r:OpenAlexReply) RETURN count(r)") == [(0,)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "Give some DOIs"), (["--topic", 4], "number 4"), (["nobody"], "nobody")],
)
def test_mistakes_get_one_message_and_no_call(cli, api, arguments, message):
    result = cli("expand", *arguments)
    assert (result.exit_code, message in result.stderr, api.requests) == (1, True, [])
