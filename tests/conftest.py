import os

import pytest
from hypothesis import HealthCheck, settings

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
