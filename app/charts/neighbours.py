"""A paper between the papers that it cites, on the left, and those that cite it."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ..data.rows import ListedPaper
from ..data.view import WorkspaceView
from ..widgets import urls
from ..widgets.pieces import GREY, colour_of, name_of, paper_title
from .common import HIDDEN_AXIS, INK, LINE, Settings, anchor, figure, literal

ROW_PIXELS = 36


def neighbourhood_chart(
    workspace: WorkspaceView,
    papers: Sequence[ListedPaper],
    cites: int,
    citations: Sequence[tuple[str, str]],
) -> go.Figure:
    """`papers` holds the paper, then the `cites` papers that it cites, then its citers."""
    citers = len(papers) - 1 - cites
    rows = max(cites, citers)
    places = np.vstack([[0, 0], _arc(cites, rows) * [-1, 1], _arc(citers, rows)])
    place_of = {paper["id"]: place for paper, place in zip(papers, places.tolist(), strict=True)}
    own = [pair for pair in citations if papers[0]["id"] in pair]
    others = [pair for pair in citations if pair not in own]
    cited = np.array([paper["cited"] for paper in papers])
    sizes = 9 + 11 * np.sqrt(cited / max(cited.max(), 1))
    sizes[0] = 26
    dots = go.Scatter(
        x=places[:, 0].tolist(),
        y=places[:, 1].tolist(),
        mode="markers",
        marker={"color": [colour_of(workspace, p["topic"]) for p in papers], "size": sizes.tolist()}
        | {"opacity": 1, "line": {"color": [INK] + ["white"] * (len(papers) - 1), "width": 1.5}},
        text=[_caption(workspace, paper) for paper in papers],
        customdata=[paper["id"] for paper in papers],
        hovertemplate="%{text}<extra></extra>",
    )
    letters = 36 if cites and citers else 58
    titles = [_title(p, x, y, letters) for p, (x, y) in zip(papers, places, strict=True)][1:]
    top = rows / 2 + 0.5
    sides = [("It cites", -1, cites), ("Cited by", 1, citers)]
    heads = [_text(f"<b>{text}</b>", side * 0.8, top, 13) for text, side, size in sides if size]
    heads.append(
        {
            "text": "This paper",
            "x": 0,
            "y": 0,
            "yshift": -24,
            "showarrow": False,
            "bgcolor": "white",
        }
    )
    return figure(
        [_lines(others, place_of, LINE), _lines(own, place_of, GREY), dots],
        ROW_PIXELS * rows + 70,
        annotations=titles + heads,
        xaxis=HIDDEN_AXIS | {"range": [-2.9 if cites else -0.4, 2.9 if citers else 0.4]},
        yaxis=HIDDEN_AXIS | {"range": [-top, top + 0.5]},
    )


def _arc(papers: int, rows: int) -> np.ndarray:
    """Evenly spaced from the top down, and bowed so that citations within a side can be seen."""
    y = (papers - 1) / 2 - np.arange(papers)
    return np.column_stack([1 - 0.4 * (2 * y / max(rows, 6)) ** 2, y])


def _lines(pairs: Sequence[tuple[str, str]], place_of: dict[str, list], colour: str) -> go.Scatter:
    ends = [end for a, b in pairs for end in (place_of[a], place_of[b], (None, None))]
    x, y = [end[0] for end in ends], [end[1] for end in ends]
    return go.Scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 1}, hoverinfo="skip")


def _flagged_title(paper: ListedPaper) -> str:
    return f"RETRACTED: {paper_title(paper)}" if paper["retracted"] else paper_title(paper)


def _caption(workspace: WorkspaceView, paper: ListedPaper) -> str:
    facts = [name_of(workspace, paper["topic"]), paper["year"], f"cited by {paper['cited']:,} here"]
    details = " · ".join(str(fact) for fact in facts if fact)
    return f"<b>{literal(_flagged_title(paper), 60, 3)}</b><br>{literal(details, 90)}"


def _title(paper: ListedPaper, x: float, y: float, letters: int) -> Settings:
    text = anchor(urls.to("paper", id=paper["id"]), literal(_flagged_title(paper), letters, 2))
    return _text(text, x, y, 12) | {"font": {"size": 12, "color": INK}}


def _text(text: str, x: float, y: float, size: int) -> Settings:
    side = "left" if x > 0 else "right"
    return {"text": text, "x": x, "y": y, "xanchor": side, "align": side, "showarrow": False} | {
        "xshift": 11 if x > 0 else -11,
        "font": {"size": size},
    }
