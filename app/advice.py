"""The next steps and options that messages name, as the dashboard's pages call them."""

from ..core.advice import Step, Wording

STEPS = {
    Step.LOAD: "Upload some under Add papers.",
    Step.CLUSTER: "Make one on the Runs page.",
    Step.ASSIGN: "Assign the new papers under Add papers.",
    Step.LIST_RUNS: "The Runs page lists them.",
    Step.LIST_TOPICS: "The Overview lists the topics.",
    Step.LIST_QUERIES: "Choose one from the query library.",
    Step.FIND_PAPER: "Search for it on the Paper page.",
    Step.REMOVE_FILE: "Remove the earlier file first, under Add papers, Sources.",
    Step.FETCH: "A search of OpenAlex, under Add papers, can also get them.",
    Step.FETCH_AGAIN: "Fetch the same search again to continue.",
    Step.ENRICH: "OpenAlex can add them: see Add papers, OpenAlex.",
    Step.REVIEW_DUPLICATES: "Review them under Add papers, Duplicates.",
    Step.RESTART: "It has stopped. Start it again, and repeat what you were doing.",
    Step.CONNECT: "To change the graph, connect with another Neo4j client, as the manual shows.",
}

# The options whose control is not simply labelled with their Python name.
LABELS = {
    "clusters": "Number of topics",
    "columns": "Columns to use",
    "fresh": "Start over",
    "id_prefix": "Text to put before the ids",
    "limit": "Most works",
    "model": "Sentence model",
    "restore_removed": "Bring back papers that I removed",
    "stop_words": "Words to ignore",
}


def label(name: str) -> str:
    """The label of the control that sets an option."""
    return LABELS.get(name, name.replace("_", " ").capitalize())


def _control(name: str, value: str) -> str:
    return f"“{label(name)}: {value}”" if value else f"“{label(name)}”"


DASHBOARD = Wording(STEPS, _control)
