"""A paragraph for a paper's methods section, from what a run recorded."""

import json
from collections.abc import Sequence

from .run_tables import Row

AUTO = (
    "Each paper's words and references were weighted by TF-IDF, reduced by latent semantic "
    "analysis, projected on the directions on which linked papers agree, and averaged with those "
    "of the papers linked to it. The clusters come from a vote among k-means partitions of these "
    "vectors"
)
SIMILARITIES = {
    "content": "content similarity, the cosine of their binary word vectors",
    "contextual": "contextual similarity, the mean cosine of each paper's binary word vector with "
    "those of the other's citation neighbours",
    "combined": "combined similarity, which weights the cosine of their binary word vectors by "
    "{content_weight:g} and the mean cosine with each other's citation neighbours by {rest:g}",
}
NAMES = {"python": "Python", "opentsne": "openTSNE", "neo4j": "the Neo4j driver"}
ASSIGNMENTS = {"auto": "by their words and citation links", "cs2cs": "with Tong's CS2CS method"}


def methods_paragraph(run: Row, origins: Sequence[Row]) -> str:
    """`origins` has the number of `papers` for each `via` and assignment `method`."""
    settings, versions = json.loads(run["settings"]), json.loads(run["versions"])
    sentences = [
        f"We grouped {run['clustered']:,} papers into {run['clusters']:,} clusters with citeloom "
        f"{versions.pop('citeloom')} (method {run['method']}, seed {run['seed']}, run {run['id']} "
        f"of {run['created'][:10]}). The corpus had {run['citations']:,} citations between papers.",
        _method(run, settings),
    ]
    if run["warm"]:
        sentences.append(f"The run started from the clusters of run {run['previous']}.")
    if settings["stop_words"]:
        sentences.append(f"The added stop words were: {', '.join(settings['stop_words'])}.")
    for origin in origins:
        papers = "1 paper was" if origin["papers"] == 1 else f"{origin['papers']:,} papers were"
        if origin["via"] == "assignment":
            sentences.append(f"Later, {papers} assigned to them {ASSIGNMENTS[origin['method']]}.")
        elif origin["via"] == "user":
            sentences.append(f"Finally, {papers} placed by hand.")
    if "nmi" in run and run["method"] != "labels":
        sentences.append(
            f"Against the known classes, the clusters had an F-score of {run['f_score']:.3f}, "
            f"accuracy {run['accuracy']:.3f}, NMI {run['nmi']:.3f} and ARI {run['ari']:.3f}."
        )
    software = ", ".join(f"{NAMES.get(name, name)} {version}" for name, version in versions.items())
    sentences.append(
        "The map is based on t-SNE, with papers drawn towards their cluster's centre. "
        f"The software was {software}."
    )
    return " ".join(sentences) + "\n"


def _method(run: Row, settings: Row) -> str:
    if run["method"] == "labels":
        return "The clusters are the papers' given labels."
    chosen = "set by us" if settings["clusters"] else "citeloom's default for a corpus of this size"
    number = f"The number of clusters was {chosen}."
    if run["method"] == "auto":
        return f"{AUTO}. {number}"
    weight = settings["content_weight"]
    measure = SIMILARITIES[run["method"]].format(content_weight=weight, rest=1 - weight)
    linkage = settings["linkage"].replace("ward", "Ward's")
    return (
        f"Following Witsenburg, papers were compared by {measure}. They were merged by {linkage} "
        "linkage; the dendrogram was cut where that many branches of real size remained, and "
        f"smaller branches joined their most similar cluster. {number}"
    )
