"""python -m tests.support.faulty_game FAULT --port P: the command, serving a game with a fault."""

import selectors
import sys
import time
from types import SimpleNamespace

from flask import request
from jinja2 import DictLoader

from bridge_web import cli, create_app
from bridge_web.hosting import network, server
from bridge_web.web.security import csrf


class WindowsSelector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


fault = sys.argv.pop(1)
app = create_app()
if fault == "slow":
    app.before_request(lambda: time.sleep(0.11))
if fault == "impatient":
    server.IDLE_SECONDS = 1
    server.LIMITS["body_timeout"] = 1
if fault == "no-templates":
    app.jinja_loader = DictLoader({})
if fault == "uploads":
    app.config["MAX_CONTENT_LENGTH"] = 10 * 1024 * 1024 - 1
    view = csrf.exempt(lambda: str(len(request.get_data())))
    app.add_url_rule("/upload", "upload", view, methods=["POST"])
if fault == "windows":
    network.sys = SimpleNamespace(platform="win32")
    selectors.DefaultSelector = WindowsSelector
cli.create_app = lambda: app
cli.main()
