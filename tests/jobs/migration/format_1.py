"""The made-up workspace in format-1.zip, and the script that wrote it.

Run it with the citeloom of commit 32a1f03, and with that commit's tests folder on the path:

    PYTHONPATH=OLD/tests OLD/.venv/bin/python format_1.py /tmp/format-1
"""

import json
import os
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from made_up_exports import FIRST, SECOND, Work, openalex_work, ris, save, wos
from small_field import write_field

BACKUP = Path(__file__).with_name("format-1.zip")
REMOVED = Work(3, "Queen pheromone in a hive that nobody kept", "Thirdauthor", 2004, "4", "44")
MISDATED = Work(4, "Nectar flow and the wax comb in a late spring", "Fourthauthor", 2021, "5", "5")
FETCHED = Work(
    5, "Colony collapse after a warm winter", "Fifthauthor", 2005, "6", "66", "10.5555/5"
)
GERMAN = """id,Titel,year
1,Sourdough starter and rye loaf,2001
2,Oven steam and crust colour,2002
"""


def write_exports(folder):
    """The files as they were when the backup was made."""
    write_field(folder / "field")
    write_field(folder / "later", ["bees"], range(40, 43))
    save(folder, "savedrecs.txt", wos([FIRST, SECOND, REMOVED]))
    save(folder, "library.ris", ris([replace(MISDATED, year=2012)]))
    save(folder, "german.csv", GERMAN)


class OneWork(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        page = {"meta": {"count": 1, "next_cursor": None}, "results": [openalex_work(FETCHED)]}
        self.wfile.write(json.dumps(page).encode())


def write_backup(folder):
    from citeloom.api import Workspace

    server = HTTPServer(("127.0.0.1", 0), OneWork)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ["CITELOOM_OPENALEX_URL"] = f"http://127.0.0.1:{server.server_port}"
    exports = folder / "exports"
    with Workspace(folder / "workspace") as workspace:
        # Format 1 made two papers of a record whose year was corrected.
        workspace.load(save(exports, "library.ris", ris([MISDATED])))
        write_exports(exports)
        workspace.load([exports / "field", exports / "savedrecs.txt", exports / "library.ris"])
        workspace.load(exports / "german.csv", id_prefix="de:", columns={"title": "Titel"})
        workspace.fetch("colony collapse")
        workspace.remove("WOS:000000000000003")
        workspace.cluster(method="combined", clusters=4)
        workspace.keep_run(1)
        workspace.cluster(clusters=3)
        first, second, _ = (topic["topic"] for topic in workspace.topics())
        workspace.rename_topic(first, "Our own name")
        workspace.pin_paper("stars-7", second)
        workspace.pin_paper("bread-7", second)
        workspace.load(exports / "later")
        workspace.assign()
        workspace.stop()
        workspace.backup(BACKUP)


if __name__ == "__main__":
    write_backup(Path(sys.argv[1]))
