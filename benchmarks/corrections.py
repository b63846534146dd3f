"""The user's corrections: topics from examples, whether corrections last, and what an edit costs.

python -m benchmarks.corrections [examples] [capture] [cora-23k]
"""

import sys
from collections.abc import Callable, Sequence
from statistics import median

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.semi_supervised import LabelSpreading

from citeloom.graph.connection import Graph
from citeloom.graph.edits.log import Details, Entry
from citeloom.graph.papers.corpus import PaperReader
from citeloom.graph.runs.reading import read_members, require_run, values_for
from citeloom.jobs.edits.applying import topics_from_examples
from citeloom.jobs.edits.creating import create_topic
from citeloom.jobs.edits.division import Division
from citeloom.jobs.edits.excluding import exclude, exclusion_offers
from citeloom.jobs.edits.log import edits, undo
from citeloom.jobs.edits.reshaping import merge_topics, move_subtopic, split_topic, subtopics
from citeloom.jobs.papers.load import load
from citeloom.jobs.papers.remove import remove_papers
from citeloom.jobs.runs.assign import assign
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.evaluate import number_classes
from citeloom.jobs.runs.topics import pin_paper, rename_topic, topics

from .support.corpora import files, scratch_workspace
from .support.timing import timed

DRAWS = 10
ROUNDS = 3  # After one that warms the process and the server.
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
    """The caller has loaded `capture`."""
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
    while edits(graph):
        undo(graph)


def by_size(graph: Graph) -> list[int]:
    return [topic["topic"] for topic in sorted(topics(graph), key=lambda t: -t["size"])]


def costs(graph: Graph, name: str) -> None:
    """Each edit is made on the largest topics, and then undone."""
    cluster(graph)
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS + 1):
        times.setdefault("recluster", []).append(timed(lambda: cluster(graph)).seconds)
        for edit, work in edits_to_time(graph).items():
            times.setdefault(edit, []).append(timed(work).seconds)
            times.setdefault(f"undo {edit}", []).append(timed(lambda: undo(graph)).seconds)
    whole = median(times["recluster"][1:])
    print(f"{name}: seconds, and share of a recluster; median of {ROUNDS}")
    for edit, seconds in times.items():
        print(f"  {edit:<14}{median(seconds[1:]):7.2f}{median(seconds[1:]) / whole:6.0%}")


def edits_to_time(graph: Graph) -> dict[str, Callable[[], object]]:
    first, second, *_ = by_size(graph)
    papers = sorted(paper for paper, topic in places(graph).items() if topic == first)
    part = subtopics(graph, first)[0]["subtopic"]
    return {
        "rename": lambda: rename_topic(graph, first, "Mine"),
        "pin": lambda: pin_paper(graph, papers[0], second),
        "merge": lambda: merge_topics(graph, first, second),
        "split": lambda: split_topic(graph, first),
        "move": lambda: move_subtopic(graph, part, second),
        "create": lambda: create_topic(graph, "Mine", papers[:5]),
        "exclude": lambda: exclude(graph, topic=first, reason="The largest topic"),
    }


def main() -> None:
    for part in sys.argv[1:] or ("examples", "capture", "cora-23k"):
        with scratch_workspace() as (_, graph):
            if part == "examples":
                from_examples(graph)
                continue
            load(graph, files(part))
            if part == "capture":
                lasting(graph)
            costs(graph, part)


if __name__ == "__main__":
    main()
