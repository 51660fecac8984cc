import os

import pytest
from hypothesis import HealthCheck, settings

from .support.paths import ROOT
from .support.visitor import Visitor
from .support.world import world

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    # Examples share an app, which keeps no state between requests.
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

BROWSER_TESTS = ROOT / "tests" / "browser"


def pytest_ignore_collect(collection_path, config):
    # The quick run does not even import the browser tests, so it needs none of their packages.
    if collection_path == BROWSER_TESTS and "not browser" in config.getoption("markexpr"):
        return True
    return None


def pytest_itemcollected(item):
    if item.path.is_relative_to(BROWSER_TESTS):
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("BRIDGE_WEB_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _same_world():
    world.reset()


@pytest.fixture
def set_time():
    return world.set_time


@pytest.fixture(scope="session")
def app():
    return world.app()


@pytest.fixture
def player(app):
    return Visitor(app)


@pytest.fixture
def friend(app):
    return Visitor(app)
