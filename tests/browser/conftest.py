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
def motion():
    """Without motion there is no beat to wait for. A module that needs the beat overrides this."""
    return "reduce"


@pytest.fixture
def open_tab(browser, address, motion):
    tabs = []
    defaults = {"base_url": address, "locale": "ko-KR", "reduced_motion": motion}

    def open_tab(**options):
        context = browser.new_context(**defaults | options)
        tabs.append(Tab(context.new_page()))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
