import re
from pathlib import Path

import pytest

from citeloom.cypher.query_library import library
from citeloom.jobs.runs.cluster import cluster

PAGE = (Path(__file__).parents[2] / "docs/queries.md").read_text(encoding="utf-8")


def test_the_page_lists_the_library():
    assert [e.name for e in library().values() if f"| {e.description} |" not in PAGE] == []


def test_the_notebook_example(clustered, workspace, monkeypatch, cypher, capsys):
    pytest.importorskip("py2neo")
    cluster(clustered, method="labels")
    monkeypatch.setenv("CITELOOM_WORKSPACE", str(workspace))
    cells = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], cells)

    paper, largest = cells["paper"], cells["largest"]
    assert f"{paper.title} is the centre of {paper.label}" in capsys.readouterr().out
    assert sorted(cells["names"]) == ["bees", "bread", "stars"]
    assert cells["years"]["papers"].sum() == 120
    assert (largest.run.id, largest.run.method, largest.run.current) == (2, "labels", True)
    assert [(c.topic, c.current) for c in largest.predecessors] == [(largest.topic, False)]
    assert len([m for m in largest.memberships if m.rank == 1]) == 40
    citing = cypher("MATCH (p)-[:CITES]->({id: 'bees-0'}) RETURN p.id")
    assert {(p.id,) for p in cells["repo"].get(cells["Paper"], "bees-0").cited_by} == set(citing)
    cells["repo"].graph.service.connector.close()
