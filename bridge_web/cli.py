"""The `bridge-web` command."""

import argparse
import errno
import logging
import signal
import sys
from contextlib import suppress
from importlib.metadata import version

from . import create_app
from .hosting import server
from .hosting.settings import SettingError


def main() -> None:
    options = _parser().parse_args()
    host, port = options.host, options.port
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        app = create_app()
    except SettingError as error:
        sys.exit(f"bridge-web: {error}")
    if not 0 <= port <= 65535:
        sys.exit(f"bridge-web: --port must be from 0 to 65535, not {port}")
    try:
        listener = server.listen(host, port)
    except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"bridge-web: port {port} is already in use; choose another with --port")
        sys.exit(f"bridge-web: cannot listen on {host} port {port}: {error}")

    # Until the server takes them over, a service manager's stop request is like Ctrl-C.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        print(_greeting(host, listener.getsockname()[1]), flush=True)
        server.serve(app, listener)


def _parser() -> argparse.ArgumentParser:
    # The help is ASCII, which every console can print.
    parser = argparse.ArgumentParser(
        prog="bridge-web",
        description="Serve the glass-bridge game.",
        epilog="Settings are BRIDGE_WEB_* environment variables; see docs/hosting.md.",
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="address to listen on; 0.0.0.0 lets other devices in (default: %(default)s)",
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('bridge-web')}")
    return parser


def _greeting(host: str, port: int) -> str:
    # "Every address" is not one that a browser can open.
    local = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    shown = f"[{local}]" if ":" in local else local
    greeting = f"Open http://{shown}:{port}/ to play. Ctrl-C stops the server."
    if local != host:
        greeting += f"\nOn other devices, use this machine's network address with port {port}."
    return greeting
