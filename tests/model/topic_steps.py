"""What a user does with runs and topics, and what must then stay true of names, pins and lists."""

from copy import deepcopy
from dataclasses import dataclass, field

from invariants import places
from recount import assert_summaries_are_true

from citeloom.graph.runs.reading import list_runs
from citeloom.jobs.edits.creating import create_topic
from citeloom.jobs.edits.excluding import exclude, include
from citeloom.jobs.edits.log import edits, undo
from citeloom.jobs.edits.reshaping import merge_topics, move_subtopic, split_topic, subtopics
from citeloom.jobs.runs.cluster import cluster
from citeloom.jobs.runs.history import restore_run
from citeloom.jobs.runs.topics import pin_paper, rename_topic, topics, unpin_paper

# A paper's id can change while it is away. Its abstract never does.
PAPERS = """MATCH (p:Paper)
RETURN p.abstract AS abstract, p.id AS id, p:Excluded AS excluded,
       head([(p)-[:PINNED_TO]->(t) | t.number]) AS pin"""
NAMES = "MATCH (t:Topic) WHERE t.name IS NOT NULL RETURN t.number, t.name"


@dataclass
class Decisions:
    """The reference: all that the user has decided, with papers known by their abstracts."""

    names: dict = field(default_factory=dict)
    pins: dict = field(default_factory=dict)
    excluded: set = field(default_factory=set)


class TopicModel:
    """Each step gives a line for the log, or None if it is not possible now."""

    def __init__(self, graph, rng):
        self.graph, self.rng = graph, rng
        self.history = [Decisions()]  # One more for each edit.
        cluster(graph, clusters=3)
        self.steps = [
            *(self.cluster, self.restore, self.rename, self.pin, self.pin, self.unpin),
            *(self.merge, self.split, self.move, self.create),
            *(self.exclude, self.include, self.undo, self.undo),
        ]

    def check(self):
        assert_summaries_are_true(self.graph)
        decided, placed = self.history[-1], places(self.graph)
        with self.graph.session() as session:
            assert dict(session.run(NAMES).values()) == decided.names
        for paper in self._papers():
            assert paper["pin"] == decided.pins.get(paper["abstract"]), paper["id"]
            assert paper["excluded"] == (paper["abstract"] in decided.excluded), paper["id"]
            if paper["excluded"]:
                assert paper["id"] not in placed
            elif paper["pin"] in placed.values():
                assert placed[paper["id"]] == paper["pin"], paper["id"]
        assert len(edits(self.graph)) == len(self.history) - 1

    def cluster(self):
        options = {
            "clusters": self.rng.choice([None, 2, 4, "auto"]),
            "fresh": self.rng.random() < 0.3,
        }
        if sum(not paper["excluded"] for paper in self._papers()) >= 4:
            cluster(self.graph, **options)
            return f"cluster {options}"

    def restore(self):
        if runs := [run["id"] for run in list_runs(self.graph) if run["papers"]]:
            restore_run(self.graph, run := self.rng.choice(runs))
            return f"restore run {run}"

    def rename(self):
        if topic := self._topic():
            name = f"Name {self.rng.random()}"
            rename_topic(self.graph, topic, name)
            self._decide().names[topic] = name
            return f"rename topic {topic}"

    def pin(self):
        topic = self._topic()
        if topic and (paper := self._paper(lambda p: not p["excluded"] and p["pin"] != topic)):
            pin_paper(self.graph, paper["id"], topic)
            self._decide().pins[paper["abstract"]] = topic
            return f"pin {paper['id']} to topic {topic}"

    def unpin(self):
        if paper := self._paper(lambda p: p["pin"]):
            assert unpin_paper(self.graph, paper["id"])
            del self._decide().pins[paper["abstract"]]
            return f"unpin {paper['id']}"

    def merge(self):
        before = places(self.graph)
        if len(current := sorted(set(before.values()))) > 1:
            kept, joined = self.rng.sample(current, 2)
            merge_topics(self.graph, kept, joined)
            decided = self._decide()
            decided.pins = {p: kept if t == joined else t for p, t in decided.pins.items()}
            self._assert_places({p: kept if t == joined else t for p, t in before.items()})
            return f"merge topic {joined} into {kept}"

    def split(self):
        before, topic = places(self.graph), self._topic()
        if sum(t == topic for t in before.values()) > 1 + len(self.history[-1].pins):
            new = split_topic(self.graph, topic).topics[1]
            self._decide()
            after = places(self.graph)
            assert {p: topic if t == new else t for p, t in after.items()} == before
            assert {topic, new} <= set(after.values())
            return f"split topic {topic}"

    def move(self):
        if self._topic() and (parts := subtopics(self.graph)):
            part, goal = self.rng.choice(parts), self._topic()
            move_subtopic(self.graph, part["subtopic"], None if goal == part["topic"] else goal)
            self._decide()
            return f"move subtopic {part['subtopic']}"

    def create(self):
        placed, name = places(self.graph), f"Own {self.rng.random()}"
        if paper := self._paper(lambda p: p["id"] in placed):
            topic = create_topic(self.graph, name, [paper["id"]]).topics[0]
            decided = self._decide()
            decided.names[topic] = name
            decided.pins.pop(paper["abstract"], None)
            assert places(self.graph)[paper["id"]] == topic
            return f"create topic {topic} from {paper['id']}"

    def exclude(self):
        before, topic = places(self.graph), self._topic()
        if len(set(before.values())) > 2 and self.rng.random() < 0.5:
            papers = [paper for paper in self._papers() if before.get(paper["id"]) == topic]
            exclude(self.graph, topic=topic, reason="A topic")
        elif paper := self._paper(lambda p: not p["excluded"]):
            papers = [paper]
            exclude(self.graph, paper["id"], reason="One paper")
        else:
            return None
        self._decide().excluded |= {paper["abstract"] for paper in papers}
        gone = {paper["id"] for paper in papers}
        self._assert_places({paper: t for paper, t in before.items() if paper not in gone})
        return f"exclude {sorted(gone)}"

    def include(self):
        if paper := self._paper(lambda p: p["excluded"]):
            include(self.graph, paper["id"])
            self._decide().excluded.remove(paper["abstract"])
            return f"include {paper['id']}"

    def undo(self):
        if len(self.history) > 1:
            self.history.pop()
            return f"undo: {undo(self.graph)['description']}"

    def _decide(self):
        self.history.append(deepcopy(self.history[-1]))
        return self.history[-1]

    def _assert_places(self, expected):
        assert places(self.graph) == expected

    def _papers(self):
        with self.graph.session() as session:
            return sorted(session.run(PAPERS).data(), key=lambda paper: paper["abstract"])

    def _paper(self, is_fit):
        papers = list(filter(is_fit, self._papers()))
        return papers and self.rng.choice(papers)

    def _topic(self):
        current = topics(self.graph)
        return current and self.rng.choice(current)["topic"]
