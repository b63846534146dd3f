"""Serves the dashboard from this process until it is interrupted."""

import os
import signal
import socket
import tomllib
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from ...core.errors import CiteloomError
from ...core.folders import private_folder
from ...core.progress import log
from ..background import job_process
from ..data.view import UPLOADS, open_workspace
from .gate import Gate, is_loopback, workspace_token

DEFAULT_PORT = 8501


def serve(
    folder: Path, *, port: int | None = None, address: str = "127.0.0.1", browser: bool = True
) -> None:
    """Print the URL and serve until Ctrl-C or SIGTERM. With no port, a busy 8501 is avoided."""
    password = os.environ.get("CITELOOM_APP_PASSWORD", "")
    if not (password or is_loopback(address)):
        raise CiteloomError(
            f"Other machines can reach the address {address}, so the dashboard needs a password. "
            "Set CITELOOM_APP_PASSWORD, or leave out --address."
        )
    with _listen(address, port) as listener:
        try:
            open_workspace(folder)
        except CiteloomError as error:  # The pages say so too, and offer to try again.
            log.warning("%s", error)
        if (folder / UPLOADS).exists():  # Version 0.1 left it open to every account.
            private_folder(folder / UPLOADS)
        token = workspace_token(folder)
        gate = Gate(_dashboard(folder), token, password)
        server = _server(gate)
        url = _url(address, listener.getsockname()[1])
        printed = url if password else f"{url}/?token={token}"
        print(f"The dashboard is at {printed} (Ctrl-C stops it).", flush=True)
        if browser:
            opened = url if password else f"{url}/?token={gate.single_use_token()}"
            Thread(target=webbrowser.open, args=(opened,), daemon=True).start()
        # uvicorn stops on either signal and then raises it again.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                server.run([listener])
        finally:
            job_process.stop_all()


def _listen(address: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, DEFAULT_PORT), family=family)
    try:
        return socket.create_server((address, port or 0), family=family)
    except (OSError, OverflowError) as error:
        raise CiteloomError(
            f"Cannot listen on {address}, port {port or DEFAULT_PORT}: {error}. "
            "Choose another --port or --address."
        ) from error


def _dashboard(folder: Path) -> ASGIApp:
    import streamlit as st
    from streamlit.web.bootstrap import load_config_options

    load_config_options(_streamlit_settings())
    from ..main import draw

    def dashboard() -> None:
        draw(folder)

    return st.App(dashboard)


def _server(app: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=3)
    )


def _streamlit_settings() -> dict[str, Any]:
    sections = tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text("utf-8"))
    return {
        f"{name}.{key}": value for name, rows in sections.items() for key, value in rows.items()
    }


def _url(address: str, port: int) -> str:
    host = "localhost" if address in ("0.0.0.0", "::") else address
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
