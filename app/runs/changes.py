"""What a run changed: where the papers of the run before went, and the topics' events."""

from collections import Counter
from collections.abc import Container

import plotly.graph_objects as go

from ...core.plurals import count
from ...graph.runs.rows import Cluster, Run
from ..charts.common import INK, figure, literal, plot
from ..data.rows import RunFlow
from ..data.runs import read_run_flows, topics_of_run
from ..data.topics import read_history
from ..data.view import WorkspaceView
from ..topic.lists import event_text
from ..widgets.markup import show, table, tag

SMALL_SHARE = 0.05
ROW_PIXELS = 26


def draw(workspace: WorkspaceView, run: Run, stored: Container[int]) -> None:
    previous = run.get("previous")
    flows = read_run_flows(workspace, run["id"]) if previous and previous in stored else []
    if not (previous and flows):
        reason = "The run before it is gone." if previous else "This is the first run."
        return show(tag("p", "hint", f"{reason} After a new run, a diagram shows what moved."))
    papers = sum(flow["papers"] for flow in flows)
    stayed = sum(flow["papers"] for flow in flows if flow["before"] == flow["after"])
    drawn = _main_flows(flows)
    show(
        tag(
            "p",
            "",
            tag("b", "", f"{stayed:,} of {count(papers, 'paper')} kept their topic"),
            f" from run {previous}, on the left, to run {run['id']}.",
            f" Streams under {SMALL_SHARE:.0%} of both their topics are left out."
            if len(drawn) < len(flows)
            else "",
        )
    )
    before, after = (topics_of_run(workspace, number) for number in (previous, run["id"]))
    plot(_flow_chart(drawn, before, after), "Where the papers went")
    if events := read_history(workspace, None, run["id"]):
        rows = [(event_text(workspace, event), count(event["size"], "paper")) for event in events]
        show(tag("h3", "", "Topics"), tag("div", "scroll", table([("", ""), ("", "number")], rows)))


def _main_flows(flows: list[RunFlow]) -> list[RunFlow]:
    sizes: Counter[tuple[str, int]] = Counter()
    for flow in flows:
        sizes.update({(side, flow[side]): flow["papers"] for side in ("before", "after")})
    return [
        f
        for f in flows
        if f["papers"]
        >= SMALL_SHARE * min(sizes["before", f["before"]], sizes["after", f["after"]])
    ]


def _flow_chart(
    flows: list[RunFlow], before: dict[int, Cluster], after: dict[int, Cluster]
) -> go.Figure:
    nodes = [*before.values(), *after.values()]
    source = {topic: place for place, topic in enumerate(before)}
    target = {topic: len(before) + place for place, topic in enumerate(after)}
    diagram = go.Sankey(
        arrangement="fixed",
        valueformat=",d",
        valuesuffix=" papers",
        textfont={"color": INK, "size": 13},
        node={
            "label": [literal(node["name"], 50) for node in nodes],
            "color": [node["colour"] for node in nodes],
            "pad": 14,
            "thickness": 12,
            "line": {"width": 0},
            "hovertemplate": "%{label}: %{value}<extra></extra>",
        },
        link={
            "source": [source[flow["before"]] for flow in flows],
            "target": [target[flow["after"]] for flow in flows],
            "value": [flow["papers"] for flow in flows],
            "color": [_faded(before[flow["before"]]["colour"]) for flow in flows],
            "hovertemplate": "%{source.label} → %{target.label}: %{value}<extra></extra>",
        },
    )
    height = max(380, ROW_PIXELS * max(len(before), len(after)))
    return figure([diagram], height, margin={"t": 10, "b": 14})


def _faded(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},0.3)"
