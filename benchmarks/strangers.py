"""How many papers of another field are marked as poor fits: `python -m benchmarks.strangers`.

A field's run is made of four fifths of its papers. The last fifth is then assigned, beside 150
abstracts from each of the other fields. No new paper brings references.
"""

import numpy as np

from citeloom.cli.common import print_table
from citeloom.clustering.assignment.learning import fit_model
from citeloom.clustering.assignment.model import Model
from citeloom.clustering.assignment.neighbourhood import Neighbourhood
from citeloom.clustering.assignment.options import Options
from citeloom.clustering.assignment.placement import Batch
from citeloom.clustering.auto import cluster_papers
from citeloom.clustering.corpus import Corpus
from citeloom.clustering.text.paper_terms import paper_terms

from .assignment import SPLITS, random_fifth
from .support.corpora import load_corpus

FIELDS = ["education", "capture", "magnetic", "dermatology", "pubmed"]
STRANGERS = 150


def texts_of(corpus: Corpus, rows: np.ndarray) -> Corpus:
    part = corpus.subset(rows)
    kept = ("titles", "abstracts", "keywords", "meanings")
    return Corpus.of(part.ids, **{name: getattr(part, name) for name in kept})


def marked(model: Model, papers: Corpus) -> float:
    """The percentage that fit poorly or cannot be placed at all."""
    alone = Neighbourhood.empty(len(papers))
    batch = Batch(model, paper_terms(papers), alone, Options(), papers.meanings)
    return 100 * np.mean([not found or found.poor_fit for found in batch.decisions])


def measure(field: str, seed: int) -> list[float]:
    corpus = load_corpus(field)[0]
    new = random_fifth(len(corpus), seed)
    old = corpus.subset(np.flatnonzero(~new))
    field_map = cluster_papers(old)
    model = fit_model(old, field_map)
    shares = [100 * field_map.poor_fits.mean()]
    for name in FIELDS:
        other = load_corpus(name)[0]
        with_abstracts = np.flatnonzero(list(map(bool, other.abstracts)))
        drawn = np.random.default_rng(seed).permutation(with_abstracts)[:STRANGERS]
        shares.append(
            marked(model, texts_of(other, np.flatnonzero(new) if name == field else drawn))
        )
    return shares


if __name__ == "__main__":
    means = [np.mean([measure(field, seed) for seed in range(SPLITS)], axis=0) for field in FIELDS]
    print_table(
        ["% marked in a run of", "its clustered papers", *FIELDS],
        [(f, *(f"{share:.1f}" for share in row)) for f, row in zip(FIELDS, means, strict=True)],
    )
