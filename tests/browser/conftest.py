import pytest

from ..support.chromium import chromium, serving
from ..support.tab import Tab


# Playwright keeps an event loop running, so it must stop before other tests start their own.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(app):
    with serving(app) as address:
        yield address


@pytest.fixture
def open_tab(browser, address):
    tabs = []

    def open_tab(**options):
        context = browser.new_context(**{"base_url": address, "locale": "ko-KR"} | options)
        tabs.append(Tab(context.new_page()))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
