"""`update` and `schedule`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.progress import log
from .common import WorkspaceOption, printable
from .runs.topics import print_events

commands = typer.Typer()

WatchOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where new files arrive. Default: the workspace's inbox."),
]
ReclusterOption = Annotated[
    bool, typer.Option("--recluster", help="Recluster however little has changed.")
]


@commands.command()
def update(
    watch: WatchOption = None, recluster: ReclusterOption = False, workspace: WorkspaceOption = None
) -> None:
    """Load and assign new papers; recluster if enough changed.

    Example: citeloom update --watch exports
    """
    from ..graph.workspace import workspace_folder
    from ..jobs.update import recorded_update

    report = recorded_update(workspace_folder(workspace), watch, recluster=recluster)
    for note in report.notes:
        log.warning("%s", printable(note))
    print(printable(report.summary()))
    if report.events:
        print()
        print_events(report.events)
    report.raise_problems()


@commands.command()
def schedule(
    cron: Annotated[str, typer.Option(metavar="EXPR", help="Minute, hour, day, month, weekday.")],
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Such as Europe/Amsterdam. Default: local.")
    ] = None,
    watch: WatchOption = None,
    recluster: ReclusterOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Repeat `update` on a timetable, until stopped.

    Example: citeloom schedule --cron "0 3 * * *"
    """
    from datetime import datetime

    from ..graph.workspace import workspace_folder
    from ..jobs.schedule import Timetable, schedule
    from ..jobs.status import local_pass

    def run_pass() -> str:
        from ..jobs.update import recorded_update

        report = recorded_update(folder, watch, recluster=recluster)
        report.raise_problems()
        return report.summary()

    try:
        folder = workspace_folder(workspace)
        timetable = Timetable(cron, timezone)
        last = local_pass(folder)
        for line in schedule(
            timetable, run_pass, datetime.fromisoformat(last["time"]) if last else None
        ):
            print(printable(line), flush=True)
    except KeyboardInterrupt:
        log.info("The schedule has stopped.")
