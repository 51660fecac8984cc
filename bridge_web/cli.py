"""The `bridge-web` command."""

import argparse
import asyncio
import errno
import logging
import signal
import sys
from contextlib import suppress
from importlib.metadata import version
from io import StringIO

import colorama
import segno

from . import create_app
from .hosting import network, server
from .hosting.settings import SettingError
from .web.security import largest_body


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
        listener = network.listen(host, port)
    except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"bridge-web: port {port} is already in use; choose another with --port")
        sys.exit(f"bridge-web: cannot listen on {host} port {port}: {error}")

    # Until the server takes them over, a service manager's stop request is like Ctrl-C.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        # With no console, as under pythonw, there is nobody to greet.
        if sys.stdout:
            _greet(*listener.getsockname()[:2])
        asyncio.run(server.serve(app, listener, app.config["BEHIND_TLS_PROXY"], largest_body(app)))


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


def _greet(bound: str, port: int) -> None:
    def url(address: str) -> str:
        return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

    # "Every address" is not one that a browser can open.
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
    print(f"Open {url(local)} to play. Ctrl-C stops the server.")
    try:
        urls = [url(address) for address in network.reachable_addresses(bound)]
    except OSError:
        # Android, for one, refuses to list its network adapters.
        print("This system does not list its addresses, so look in its network settings.")
        print(f"On other devices, put its address in {url('ADDRESS')}", flush=True)
        return
    if urls:
        print("On other devices on this network, open:", *urls, sep="\n  ")
        if sys.stdout.isatty():
            # A console that has no block characters gets only the addresses.
            with suppress(UnicodeEncodeError):
                _print_qr_code(urls[0])
    elif local == bound:
        print("To let phones on your network in, start it with --host 0.0.0.0")
    else:
        print("This machine is on no network that other devices can reach.")
    sys.stdout.flush()


def _print_qr_code(url: str) -> None:
    code = StringIO()
    segno.make_qr(url).terminal(code, compact=True)
    # Its characters are the light squares, so a light terminal's own colours would invert it.
    white_on_black = colorama.Fore.LIGHTWHITE_EX + colorama.Back.BLACK
    lines = [
        white_on_black + line + colorama.Style.RESET_ALL for line in code.getvalue().splitlines()
    ]
    text = "\n".join([f"Or scan this for {url}", *lines])
    # This fails before any of it is printed.
    text.encode(sys.stdout.encoding)
    colorama.just_fix_windows_console()
    print(text)
