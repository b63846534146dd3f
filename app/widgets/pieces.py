"""How papers and topics look wherever they appear."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from ...graph.runs.rows import Cluster
from ..data.rows import ListedPaper, Subcluster
from ..data.view import WorkspaceView, papers_a_year
from . import urls
from .markup import NOTHING, bar, dotted, link, muted, picture, table, tag

GREY = "#B9B4A7"
ACCENT = "#1F4E79"
PART_YEAR_OPACITY = 0.45
CITED_HERE = Markup('<span title="By the papers in this workspace">Cited here</span>')
TIMES_CITED = Markup('<span title="By anyone, as your export counts it">Times cited</span>')


def dot(colour: str) -> Markup:
    return Markup('<i class="dot" style="background:{}"></i>').format(colour)


def colour_of(workspace: WorkspaceView, topic: int | None) -> str:
    known = topic is not None and workspace.any_topic(topic)
    return known["colour"] if known else GREY


def name_of(workspace: WorkspaceView, topic: int | None) -> str:
    known = topic is not None and workspace.any_topic(topic)
    return known["name"] if known else "No topic yet"


def topic_option(workspace: WorkspaceView, topic: int) -> str:
    """For select boxes, whose options are plain text."""
    name = name_of(workspace, topic)
    return name if name == f"Topic {topic}" else f"{topic}. {name}"


def topic_link(workspace: WorkspaceView, topic: int | None, name: str | None = None) -> Markup:
    parts = dot(colour_of(workspace, topic)), tag("span", "", name or name_of(workspace, topic))
    if topic not in workspace.topics:
        return tag("span", "topic muted", *parts)
    return link(urls.to("topic", topic=topic), *parts, style="topic")


def topic_of(workspace: WorkspaceView, paper: ListedPaper) -> Markup:
    return muted("Excluded") if paper["excluded"] else topic_link(workspace, paper["topic"])


def other_phrases(group: Cluster | Subcluster) -> Markup:
    """A line with the first phrases of a cluster or subcluster that its name lacks."""
    phrases = [term for term in group["terms"] if term not in group["name"]][:3]
    return tag("div", "byline one-line", dotted(phrases))


def topic_shares(workspace: WorkspaceView, papers: Mapping[int, int], limit: int = 5) -> Markup:
    """The topics that have the most of some papers."""
    total = sum(papers.values())
    top = sorted(papers.items(), key=lambda item: -item[1])[:limit]
    return table(
        [("", ""), ("", "meter"), ("", "number")],
        [
            (topic_link(workspace, topic), bar(n / total, colour_of(workspace, topic)), f"{n:,}")
            for topic, n in top
        ],
    )


def paper_title(paper: ListedPaper) -> str:
    return paper["title"] or f"Paper {paper['id']}"


def retraction(paper: ListedPaper) -> Markup:
    """A badge to put before the title of a retracted paper."""
    return tag("span", "retracted", "Retracted") if paper["retracted"] else NOTHING


def paper_link(paper: ListedPaper) -> Markup:
    href = urls.to("paper", id=paper["id"])
    return retraction(paper) + link(href, paper_title(paper), style="paper")


def author_link(name: str, key: str | None, style: str = "") -> Markup:
    """To the papers of the `Author` with this `match_key`, or else to a search for the name."""
    return link(
        urls.to("paper", author=key) if key else urls.to("paper", q=name), name, style=style
    )


def paper_cell(paper: ListedPaper, *more: object, with_year: bool = True) -> Markup:
    """The title, over a line with the authors, the year and anything more."""
    authors = paper["authors"] or []
    names = "; ".join(authors[:2]) + (" et al." if len(authors) > 2 else "")
    details = dotted([names, with_year and paper["year"], *more])
    return paper_link(paper) + (tag("div", "byline", details) if details else NOTHING)


def paper_list(workspace: WorkspaceView, papers: Iterable[ListedPaper]) -> Markup:
    """Papers with their topics, for a narrow column."""
    rows = [[paper_cell(p, topic_of(workspace, p))] for p in papers]
    return table([("", "")], rows)


def paper_table(workspace: WorkspaceView, papers: Sequence[ListedPaper]) -> Markup:
    """Papers with their topics and citations, for a page's width."""
    columns = [("Paper", ""), ("Topic", "third"), (CITED_HERE, "number"), (TIMES_CITED, "number")]
    rows = [(paper_cell(p), topic_of(workspace, p), *citation_counts(p)) for p in papers]
    return table(columns, rows, [True, workspace.has_run, *citation_columns(workspace, papers)])


def citation_counts(paper: ListedPaper) -> tuple[str, str]:
    """The cells under `CITED_HERE` and `TIMES_CITED`."""
    anywhere = paper["times_cited"]
    return f"{paper['cited']:,}", "" if anywhere is None else f"{anywhere:,}"


def citation_columns(workspace: WorkspaceView, papers: Sequence[ListedPaper]) -> tuple[bool, bool]:
    """Whether each of those two columns has anything to show."""
    counted = any(paper["times_cited"] is not None for paper in papers)
    return bool(workspace.counts["citations"]), counted


def sparkline(workspace: WorkspaceView, cluster: Cluster) -> Markup:
    """Papers a year, the size of a word."""
    papers, years = papers_a_year([cluster]), workspace.years
    peak = max(papers.values(), default=1)
    bars = {
        f"M{year - years.start} 20h.8v-{20 * papers[year] / peak:.1f}h-.8z": (
            f'fill="{cluster["colour"]}" '
            f'opacity="{PART_YEAR_OPACITY if year in workspace.part_years else 1}"'
        )
        for year in years
        if year in papers
    }
    return picture("spark", "Papers a year", (len(years), 20), bars)


def score(value: float | None, colour: str = ACCENT) -> Markup:
    """A number from 0 to 1, with its bar."""
    if value is None:
        return muted("–")
    return tag("span", "score", bar(value, colour), f"{value:.2f}")
