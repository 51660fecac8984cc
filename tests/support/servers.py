"""Real server processes on loopback, for the tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .paths import DOCS, ROOT
from .world import KEY

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

DEFAULT = "bridge_web --port {port}"
GRANIAN = (
    "granian --interface wsgi --factory --port {port} --workers 2 --blocking-threads 1"
    " --backlog 8192 --respawn-failed-workers bridge_web:create_app"
)
WAITRESS = (
    "waitress --listen 127.0.0.1:{port} --threads 1 --connection-limit 1000"
    " --call bridge_web:create_app"
)
MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        process.port = port
        try:
            _wait_for(process)
            yield process
        finally:
            process.terminate()


def _wait_for(process):
    for _ in range(600):
        assert process.poll() is None, f"{process.args} stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", process.port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError(f"{process.args} never listened")


def game_server(module=DEFAULT, port=None, stderr=None, before=None, **settings):
    port = port or free_port()
    named = {
        f"BRIDGE_WEB_{name}": value for name, value in ({"SECRET_KEY": KEY} | settings).items()
    }
    command = [sys.executable, "-m", *module.format(port=port).split()]
    return running(
        command, port, env=os.environ | named, cwd=ROOT, stderr=stderr, preexec_fn=before
    )


@contextmanager
def nginx_before(upstream_port, prefix="", connections=4096, host="bridge.example.org"):
    """Run docs/nginx.conf with only its ports, certificate, prefix and host name changed."""
    port, plain_port = free_port(), free_port()
    with TemporaryDirectory() as folder:
        subprocess.run(MAKE_CERTIFICATE.split(), cwd=folder, capture_output=True, check=True)
        site = (DOCS / "nginx.conf").read_text(encoding="utf-8")
        for documented, local in {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80": f"listen 127.0.0.1:{plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]:80": f"listen [::1]:{plain_port}" if has_ipv6() else "# ",
            "listen [::]:443": f"listen [::1]:{port}" if has_ipv6() else "# ",
            "/etc/letsencrypt/live/bridge.example.org": folder,
            "/var/log/nginx": folder,
            "bridge.example.org": host,
            'Prefix ""': f'Prefix "{prefix}"',
            "location / {\n        proxy": f"location {prefix}/ {{ proxy",
        }.items():
            assert documented in site
            site = site.replace(documented, local)
        # Debian's default site takes any name that the file does not, and logs whole addresses.
        debians_own = f"server {{ listen 127.0.0.1:{plain_port} default_server; return 404; }}"
        config = Path(folder, "nginx.conf")
        config.write_text(
            "daemon off; pid nginx.pid; error_log error.log;"
            f" events {{ worker_connections {connections}; }}"
            f" http {{ access_log access.log; {debians_own} {site} }}",
            encoding="utf-8",
        )
        with running([NGINX, "-p", folder, "-e", "stderr", "-c", config], port) as process:
            process.certificate = Path(folder, "fullchain.pem")
            process.plain_port = plain_port
            process.folder = Path(folder)
            yield process
