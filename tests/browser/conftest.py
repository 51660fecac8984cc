import os
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from ..support.needs import missing
from ..support.tab import Tab

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="package")
def browser():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else BROWSER_NAMES
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("no Chromium found: put it on PATH or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            args=["--disable-gpu", "--disable-quic"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture(scope="package")
def address(app):
    """A server in this process, where the tests can choose its bridges."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture
def open_tab(browser, address, draws):
    tabs = []

    def open_tab(**options):
        context = browser.new_context(base_url=address, **{"locale": "ko-KR"} | options)
        tabs.append(Tab(context.new_page(), draws))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
