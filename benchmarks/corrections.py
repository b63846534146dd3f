"""The user's corrections: topics from examples, and whether corrections last.

python -m benchmarks.corrections [examples] [capture]
"""

import sys
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.semi_supervised import LabelSpreading

from citeloom.graph.connection import Graph
from citeloom.graph.edits.log import Details, Entry
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.runs.reading import read_members, require_run, values_for
from citeloom.jobs.edits.applying import topics_from_examples
from citeloom.jobs.edits.division import Division
from citeloom.jobs.edits.excluding import exclude, exclusion_offers
from citeloom.jobs.edits.reshaping import merge_topics, split_topic
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove_papers
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import number_classes
from citeloom.jobs.runs.topics import topics

from .support.corpora import files, scratch_workspace

DRAWS = 10
FIRST_TOPIC = 100  # Above the numbers of the run's own topics.


def places(graph: Graph) -> dict[str, int]:
    members = read_members(graph, require_run(graph)["id"])
    return dict(zip(members.ids, members.topics.tolist(), strict=True))


def draw_examples(classes: np.ndarray, wanted: Sequence[int], count: int, seed: int) -> list:
    rng = np.random.default_rng(seed)
    return [rng.choice(np.flatnonzero(classes == c), count, replace=False) for c in wanted]


def follow(division: Division, examples: list[np.ndarray]) -> np.ndarray:
    """What `create_topic` makes of each list of rows in turn, without writing it."""
    start, earlier = division.topics, []
    for topic, rows in enumerate(examples, FIRST_TOPIC):
        ids = [division.ids[row] for row in rows]
        division.topics = topics_from_examples(division, topic, ids, earlier)[0]
        earlier.append(Entry(topic, "create", "", details=Details(topics=[topic], examples=ids)))
    found, division.topics = division.topics, start
    return found


def from_examples(graph: Graph) -> None:
    load(graph, files("cora-classify"))
    division, reader = Division(graph, cluster(graph).run), PaperReader(graph)
    names, classes = number_classes(reader.labels())
    classes, vectors = values_for(division.ids, reader.ids, classes), division.vectors
    print(f"cora-classify, % of the other papers placed rightly, mean of {DRAWS} draws")
    for count in (5, 20):
        right: dict[str, list[float]] = {}
        for seed in range(DRAWS):
            examples = draw_examples(classes, range(len(names)), count, seed)
            given = np.isin(np.arange(len(classes)), examples)
            spreading = LabelSpreading("knn", n_neighbors=20, alpha=0.9, max_iter=200)
            regression = LogisticRegression(C=10).fit(vectors[given], classes[given])
            for name, found in {
                "citeloom": follow(division, examples) - FIRST_TOPIC,
                "logistic regression": regression.predict(vectors),
                "label spreading": spreading.fit(
                    vectors, np.where(given, classes, -1)
                ).transduction_,
            }.items():
                right.setdefault(name, []).append(100 * np.mean((found == classes)[~given]))
        scores = ", ".join(f"{name} {np.mean(shares):.1f}" for name, shares in right.items())
        print(f"  {count} examples a class: {scores}")

    print("One topic from 5 examples: % of its class gathered, % of the others that stay")
    for small in np.argsort(np.bincount(classes))[:3].tolist():
        draws = [follow(division, draw_examples(classes, [small], 5, s)) for s in range(DRAWS)]
        gathered = [100 * np.mean(found[classes == small] == FIRST_TOPIC) for found in draws]
        stay = [100 * np.mean((found == division.topics)[classes != small]) for found in draws]
        print(
            f"  {names[small]}: {np.mean(gathered):.0f} (least {min(gathered):.0f}), "
            f"{np.mean(stay):.1f} (least {min(stay):.1f})"
        )


def lasting(graph: Graph) -> None:
    load(graph, files("capture"))
    later = np.random.default_rng(0).permutation(PaperReader(graph).ids)[::11].tolist()
    remove_papers(graph, later)
    cluster(graph)
    largest, second, third, *_, smallest = by_size(graph)
    merge_topics(graph, second, third)
    parts = split_topic(graph, largest).topics
    left_out = {paper for paper, topic in places(graph).items() if topic == smallest}
    exclude(graph, topic=smallest, reason="The smallest topic")
    before = places(graph)
    load(graph, files("capture"), restore_removed=True)
    print(
        f"capture: {len(later)} papers added, {len(exclusion_offers(graph))} offered for exclusion"
    )
    assign(graph)
    for fresh in (False, True):
        cluster(graph, fresh=fresh)
        after = places(graph)

        def kept(wanted: Sequence[int], after: dict[str, int] = after) -> str:
            stayed = [after[paper] == topic for paper, topic in before.items() if topic in wanted]
            return f"{np.mean(stayed):.1%}"

        print(
            f"  {'fresh' if fresh else 'warm'} recluster: {kept(list(set(before.values())))} keep "
            f"their topic; of the merged {kept([second])}, of the split {kept(parts)}; "
            f"{len(left_out & after.keys())} excluded papers are back"
        )


def by_size(graph: Graph) -> list[int]:
    return [topic["topic"] for topic in sorted(topics(graph), key=lambda t: -t["size"])]


def main() -> None:
    for part in sys.argv[1:] or ("examples", "capture"):
        with scratch_workspace() as (_, graph):
            {"examples": from_examples, "capture": lasting}[part](graph)


if __name__ == "__main__":
    main()
