"""The papers that `similar` and the search by meaning compare, kept from one call to the next."""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from ...clustering.corpus import Corpus
from ...clustering.linkage.similarity import Similarity, word_vectors
from ...core.progress import stage
from ...graph.connection import Graph
from ...graph.papers.similar import read_everything
from ...graph.runs.reading import current_run
from ...graph.status import revision
from .vectors import Meaning

MOST_NEW = 500  # Papers without a stored vector that are encoded while the user waits.


@dataclass(frozen=True)
class Compared:
    corpus: Corpus
    whole: bool
    """Whether it is every paper. Only then is it known which words are in a single paper."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {paper: row for row, paper in enumerate(self.corpus.ids)}

    @cached_property
    def similarity(self) -> Similarity:
        words = word_vectors(self.corpus, min_papers=2 if self.whole else 1)
        return Similarity.of(words, self.corpus.citations)


_latest: dict[tuple[object, str], Compared] = {}
_reading = Lock()


def whole_corpus(graph: Graph) -> Compared:
    """Every paper that is not excluded, with its meaning. It is read again after a writing job."""
    key = graph.address, revision(graph)
    with _reading:
        if key not in _latest:
            _latest.clear()
            with stage("Reading the papers"):
                corpus = read_everything(graph)
            corpus = Meaning.of_run(graph, current_run(graph)).add_to(corpus, MOST_NEW)
            _latest[key] = Compared(corpus, whole=True)
        return _latest[key]
