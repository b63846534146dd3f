"""`app`."""

from typing import Annotated

import typer

from .common import WorkspaceOption

commands = typer.Typer()


@commands.command()
def app(
    port: Annotated[
        int | None, typer.Option(metavar="N", help="Default: 8501, or a free one if that is busy.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
    address: Annotated[
        str, typer.Option(metavar="HOST", help="Beyond loopback, set CITELOOM_APP_PASSWORD too.")
    ] = "127.0.0.1",
    workspace: WorkspaceOption = None,
) -> None:
    """Open the dashboard.

    Example: citeloom app --port 8600 --no-browser
    """
    from ..app.server.launch import serve
    from ..graph.workspace import workspace_folder

    serve(workspace_folder(workspace), port=port, address=address, browser=not no_browser)
