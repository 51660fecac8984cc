import os
from datetime import datetime
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bridge_web import create_app
from bridge_web.web import beginning, clock

from .support.visitor import KEY, Visitor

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


@pytest.fixture
def draws(monkeypatch):
    """The 0s and 1s that the next bridges are made of. When they run out, every draw is 1."""
    queued = []
    monkeypatch.setattr(beginning, "draw_bit", lambda: queued.pop(0) if queued else 1)
    return queued


@pytest.fixture
def set_time(monkeypatch):
    time = SimpleNamespace(now=datetime.fromisoformat("2030-03-01T12:00+09:00"))
    monkeypatch.setattr(clock, "now", lambda: time.now)
    return lambda moment: setattr(time, "now", datetime.fromisoformat(moment))


@pytest.fixture(scope="session")
def app():
    return create_app({"SECRET_KEY": KEY})


@pytest.fixture
def player(app, draws):
    return Visitor(app, draws)


@pytest.fixture
def friend(app, draws):
    return Visitor(app, draws)
