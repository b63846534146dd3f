"""Other ways to cluster papers. Each takes a corpus, the true k and a seed, and gives labels."""

import numpy as np
from scipy.sparse import triu

from citeloom.clustering.corpus import Corpus

from .corpora import encode


def texts(corpus: Corpus) -> list[str]:
    return [f"{t} {a}".strip() for t, a in zip(corpus.titles, corpus.abstracts, strict=True)]


def lsa_kmeans(corpus: Corpus, k: int, seed: int) -> np.ndarray:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import normalize

    documents = [
        " ".join([t, *words]) for t, words in zip(texts(corpus), corpus.words, strict=True)
    ]
    counts = TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english")
    vectors = TruncatedSVD(100, random_state=seed).fit_transform(counts.fit_transform(documents))
    return KMeans(k, n_init=10, random_state=seed).fit_predict(normalize(vectors))


def leiden(corpus: Corpus, _: int, seed: int) -> np.ndarray:
    """It cannot be given a number of clusters."""
    import igraph
    import leidenalg

    graph = igraph.Graph(len(corpus), np.column_stack(triu(corpus.adjacency).nonzero()).tolist())
    found = leidenalg.find_partition(graph, leidenalg.ModularityVertexPartition, seed=seed)
    return np.array(found.membership)


def bertopic(corpus: Corpus, k: int, seed: int) -> np.ndarray:
    """With k-means in place of HDBSCAN, which is how its manual sets the number of topics."""
    from bertopic import BERTopic
    from sklearn.cluster import KMeans
    from umap import UMAP

    model = BERTopic(
        embedding_model="sentence-transformers/all-MiniLM-L6-v2",
        umap_model=UMAP(n_components=5, min_dist=0, metric="cosine", random_state=seed),
        hdbscan_model=KMeans(k, n_init=10, random_state=seed),
    )
    return np.array(model.fit_transform(texts(corpus))[0])


def bertopic_on_vectors(corpus: Corpus, k: int, seed: int) -> np.ndarray:
    """The same steps on citeloom's sentence vectors, which spares encoding a large corpus again."""
    from sklearn.cluster import KMeans
    from umap import UMAP

    vectors = corpus.meanings[:]
    skipped = np.flatnonzero(~corpus.meanings.known)  # BERTopic encodes any text, even none.
    vectors[skipped] = encode(texts(corpus.subset(skipped)))
    reduced = UMAP(n_components=5, min_dist=0, metric="cosine", random_state=seed)
    return KMeans(k, n_init=10, random_state=seed).fit_predict(reduced.fit_transform(vectors))


def bertopic_terms(corpus: Corpus, labels: np.ndarray) -> dict[str, list[list[str]]]:
    """Each cluster's words, best first, by two of BERTopic's representations."""
    from bertopic import BERTopic
    from bertopic.cluster import BaseCluster
    from bertopic.dimensionality import BaseDimensionalityReduction
    from bertopic.representation import KeyBERTInspired
    from sklearn.feature_extraction.text import CountVectorizer

    model = BERTopic(
        embedding_model="sentence-transformers/all-MiniLM-L6-v2",
        umap_model=BaseDimensionalityReduction(),
        hdbscan_model=BaseCluster(),
        vectorizer_model=CountVectorizer(stop_words="english"),
        representation_model={"KeyBERTInspired": KeyBERTInspired()},
    )
    topics = model.fit_transform(texts(corpus), corpus.meanings[:], y=labels)[0]
    topic_of = dict(zip(labels.tolist(), topics, strict=True))  # BERTopic renumbers them.
    found = [model.get_topic(topic_of[cluster], full=True) for cluster in sorted(topic_of)]
    return {
        f"BERTopic's {name}": [[word for word, _ in topic[key]] for topic in found]
        for name, key in (("c-TF-IDF", "Main"), ("KeyBERTInspired", "KeyBERTInspired"))
    }
