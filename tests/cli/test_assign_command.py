"""`citeloom assign`, and placing a pasted text."""

import json

import pytest
from small_field import write_field

from citeloom.graph.status import revision
from citeloom.jobs.runs.assign import place_text

ABSTRACT = "The waggle dance of the honey bee, pollen foraging and nectar flow in the wax comb."


def test_it_reports_papers_and_lists_poor_fits(clustered, cli, tmp_path):
    cli("load", *write_field(tmp_path / "bees", ["bees"], [40]))
    cli("load", *write_field(tmp_path / "ships", ["ships"], [0]))
    (tmp_path / "odd.csv").write_text("id,title\nodd,Zzyzx\n")
    cli("load", tmp_path / "odd.csv")
    summary, good, poor, left = cli("assign").stdout.split("\n\n")
    assert summary == "Run 1: 2 assigned, of which 1 fit poorly; 1 left unassigned."
    assert "bees-40" in good and "ships-0" in poor and "odd" in left
    again = json.loads(cli("assign", "--json").stdout)
    assert (again["assigned"], again["unassigned_ids"]) == (0, ["odd"])


@pytest.mark.parametrize("method", ["auto", "cs2cs"])
def test_a_text_is_placed_and_nothing_is_stored(clustered, cli, cypher, method):
    before = revision(clustered), cypher("MATCH (n) RETURN count(n)")
    [(bees,)] = cypher(
        "MATCH (:Paper {id: 'bees-1'})-->({rank: 1})-[:IN_CLUSTER]->(c) RETURN c.topic"
    )
    found = json.loads(cli("assign", "--text", ABSTRACT, "--method", method, "--json").stdout)
    assert [choice["topic"] for choice in found["topics"]] == [bees]
    assert bool(found["curve"]) == (method == "cs2cs")
    assert not found["poor_fit"]
    assert "Terms: " in cli("assign", "--text", ABSTRACT, "--method", method).stdout
    assert "Poor fit" in cli("assign", "--text", "A survey of diesel engines and cranes").stdout
    assert (revision(clustered), cypher("MATCH (n) RETURN count(n)")) == before


def test_the_search_covers_the_given_range(clustered):
    options = {"method": "cs2cs", "search": "brute", "min_length": 2, "max_length": 6}
    found = place_text(clustered, ABSTRACT, **options)
    assert [length for length, _ in found.curve] == [2, 3, 4, 5, 6]


def test_mistakes_get_one_message(field, cli):
    def message(*arguments):
        result = cli("assign", *arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        return result.stderr

    assert "citeloom cluster" in message()
    cli("cluster")
    assert "no word that the clusters use" in message("--text", "Zzyzx")
    assert "no word that the clusters use" in message("--text", "\udcff")
    assert "no word that the clusters use" in message("--text", "")
    assert "--top is 0" in message("--top", "0")
