"""Exact average linkage of the combined similarity, beside a dense matrix into fastcluster.

python -m benchmarks.linkage                    # both on cora-23k; the baseline needs 9 GB
python -m benchmarks.linkage --papers 100000    # citeloom alone, on a synthetic corpus
"""

import argparse
from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import squareform

from citeloom.clustering.linkage.average_linkage import average_linkage
from citeloom.clustering.linkage.similarity import Similarity, word_vectors
from citeloom.jobs.papers.load import load

from .support.corpora import files, load_corpus, scratch_workspace
from .support.synthetic import generate
from .support.timing import Cost, command, in_new_process, show, timed, watching

Linker = Callable[[Similarity], np.ndarray]
ROWS = 1_000


def dense_fastcluster(similarity: Similarity) -> np.ndarray:
    """Equations 5.1 to 5.3 on n × n numpy arrays, with never more than two alive."""
    import fastcluster

    words, n, c = similarity.words, len(similarity), similarity.content_weight
    content, postings = np.empty((n, n)), words.T.tocsr()
    for start in range(0, n, ROWS):
        (words[start : start + ROWS] @ postings).toarray(out=content[start : start + ROWS])
    half = similarity.neighbours @ content
    half *= (c - 1) / 2
    content *= -c / 2
    half += content
    np.add(half, half.T, out=content)
    del half
    distances = squareform(content, checks=False)
    del content
    distances += 1
    return fastcluster.linkage(distances, "average", preserve_input=False)


def measure(link: Linker, similarity: Similarity) -> tuple[np.ndarray, Cost]:
    """The merge heights. In a new process, the libraries and the input count as memory."""
    with watching() as cost:
        heights = link(similarity)[:, 2]
    return heights, cost


def whole_commands() -> None:
    with scratch_workspace() as (folder, graph):
        load(graph, files("cora-23k"))
        for method in ("combined", "auto"):
            cost = command(folder, "cluster", "--method", method, "-k", 70)
            show(f"citeloom cluster --method {method} -k 70", cost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, help="use a synthetic corpus, and no baseline")
    papers = parser.parse_args().papers
    corpus, _ = generate(papers) if papers else load_corpus("cora-23k")
    similarity = Similarity.of(word_vectors(corpus), corpus.citations)
    few = Similarity.of(similarity.words[:200])
    show("Compiling, or loading what was compiled", timed(lambda: average_linkage(few)))

    heights, ours = in_new_process(measure, average_linkage, similarity)
    show(f"citeloom, {len(corpus):,} papers", ours)
    if not papers:
        their_heights, theirs = in_new_process(measure, dense_fastcluster, similarity)
        show("numpy + fastcluster", theirs)
        print(
            f"{theirs.seconds / ours.seconds:.1f}× as fast, in "
            f"1/{theirs.gigabytes / ours.gigabytes:.1f} of the memory. "
            f"Merge heights differ by at most {np.abs(heights - their_heights).max():.0e}."
        )
        whole_commands()


if __name__ == "__main__":
    main()
