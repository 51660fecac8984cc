"""Chromium, and a server in this process, where the tests can choose its bridges."""

import logging
import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from .needs import missing

# The first has no window of its own to set up, so it needs less CPU for each test.
BROWSER_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)


@contextmanager
def chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSER_NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("no Chromium found: put it on PATH or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            # A key that scrolls has then finished before a test's next press.
            args=["--disable-gpu", "--disable-quic", "--disable-smooth-scrolling"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@contextmanager
def serving(app):
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
