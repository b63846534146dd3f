"""A dashboard process and a real Chromium, for the benchmark and the tests alike."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from citeloom.app.server.gate import workspace_token

LAPTOP = {"width": 1366, "height": 768}
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DRAWN = """() => document.querySelector('[data-test-script-state=notRunning] .loom')
  && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
  && [...document.querySelectorAll('[data-testid=stPlotlyChart]')]
       .every((chart) => chart.querySelector('.main-svg'))"""


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def dashboard(
    folder: Path, *options: str, **settings: str
) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """The address of `citeloom app`, and its process. `settings` join its environment."""
    command = [sys.executable, "-m", "citeloom.cli", "app", "--no-browser", "-w", str(folder)]
    with subprocess.Popen(
        [*command, "--port", "0", *options],
        env=os.environ | settings,
        cwd=folder,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield re.findall(r"http://[^\s/]+", process.stdout.readline())[0], process
        finally:
            process.terminate()


@contextmanager
def browser_page() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(60_000)
        yield page
        browser.close()


def sign_in(page: Page, url: str, folder: Path) -> None:
    """Get the cookie that the printed URL gives."""
    page.request.get(f"{url}/?token={workspace_token(folder)}", max_redirects=0)


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function(DRAWN)
