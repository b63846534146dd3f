"""The files of a workspace's own Neo4j: its settings, port and password."""

import hashlib
import random
import secrets
import shutil
import socket
from pathlib import Path

import psutil

from ...core.folders import private_folder
from .class_archive import archive_option
from .java import java_command, java_path

USER = "neo4j"
PORTS = range(17_687, 32_000)  # Below the ports that systems lend to outgoing connections.

SETTINGS = """\
# citeloom writes this file at every start.
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
server.http.enabled=false
server.https.enabled=false
server.bolt.telemetry.enabled=false
dbms.usage_report.enabled=false
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
server.memory.pagecache.size={page_cache}m
db.tx_log.preallocate=false
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
db.checkpoint.interval.time=2m
db.checkpoint.iops.limit=-1
"""

HASH_ROUNDS = 1024
HOME_OPTION = "--home-dir="


class ServerHome:
    """The folder `neo4j-home` in a workspace, which only its owner can read."""

    def __init__(self, workspace: Path) -> None:
        self.folder = workspace.resolve() / "neo4j-home"
        self.data = self.folder / "data"
        self.incoming_data = self.folder / "data-restoring"
        self.replaced_data = self.folder / "data-before-restore"
        self.password_file = self.folder / "password"
        self.port_file = self.folder / "port"
        self.console_log = self.folder / "console.log"
        self.keep_running_file = self.folder / "keep-running"
        self.last_used_file = self.folder / "last-used"

    def create(self) -> None:
        private_folder(self.folder)

    def is_named_by(self, argument: str) -> bool:
        """Whether an argument of a Java process makes this folder its home, in any spelling.

        On macOS and Windows, `Data` and `data` are one folder.
        """
        if not argument.startswith(HOME_OPTION):
            return False
        named = Path(argument.removeprefix(HOME_OPTION))
        try:
            return named.samefile(self.folder)
        except OSError:  # One of them is deleted, or is another account's.
            return named == self.folder

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    @property
    def port(self) -> int:
        return int(self.port_file.read_text())

    @property
    def uri(self) -> str:
        return f"bolt://127.0.0.1:{self.port}"

    def server_command(self) -> list[str]:
        """Make the files ready for a start, and give the command that starts it."""
        port = self._choose_port()
        page_cache = max(128, psutil.virtual_memory().total // 4 // 2**20)
        settings = SETTINGS.format(port=port, page_cache=page_cache)
        (self.folder / "neo4j.conf").write_text(settings)
        self.port_file.write_text(str(port))
        self.settle_restore()
        if not (self.password_file.exists() and (self.data / "dbms").exists()):
            self._set_password()
        java = [*java_command(), archive_option()]
        entry = "org.neo4j.server.CommunityEntryPoint"
        folder = java_path(self.folder)
        return [*java, entry, f"{HOME_OPTION}{folder}", f"--config-dir={folder}"]

    def settle_restore(self) -> None:
        """Undo what an unfinished restore has done, even one stopped between its two renames."""
        if self.incoming_data.exists() and self.replaced_data.exists() and not self.data.exists():
            self.replaced_data.rename(self.data)
        shutil.rmtree(self.incoming_data, ignore_errors=True)

    def _choose_port(self) -> int:
        """The port of last time, unless something else has taken it."""
        kept = self.port_file.read_text().split() if self.port_file.exists() else []
        candidates = [*map(int, kept), *random.SystemRandom().sample(PORTS, 100)]
        return next(port for port in candidates if _is_free(port))

    def _set_password(self) -> None:
        """Make Neo4j's system database anew. It holds the accounts, and no papers."""
        for part in ("databases/system", "transactions/system", "dbms"):
            shutil.rmtree(self.data / part, ignore_errors=True)
        password = self.password if self.password_file.exists() else secrets.token_hex(16)
        (self.data / "dbms").mkdir(parents=True)
        (self.data / "dbms" / "auth.ini").write_text(_first_account(password))
        secret = self.folder / "password.new"
        secret.touch(mode=0o600)
        secret.write_text(password)
        secret.replace(self.password_file)


def _first_account(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, which takes Java seconds to do."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"{USER}:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:\n"


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
