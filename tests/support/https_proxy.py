"""A real nginx in front of a dashboard, set up as docs/servers.md says."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "servers.md"
SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    {temporary_folders}
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=localhost -keyout key.pem -out certificate.pem"
)


@contextmanager
def https_proxy(dashboard_url, folder):
    """Gives the proxy's URL. Its certificate is self-signed."""
    subprocess.run(MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    location = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[0]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        SETTINGS.format(
            port=port,
            location=location.replace("http://127.0.0.1:8501", dashboard_url),
            temporary_folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
        )
    )
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while nginx.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}"
        finally:
            nginx.terminate()
