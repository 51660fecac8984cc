"""What only the game needs stops at the game's routes, and the rest is stock Flask."""

import time
from datetime import timedelta

import pytest
from flask import session

from ..support.visitor import COOKIE
from ..support.world import world


@pytest.fixture
def app():
    """A new app for each test, since routes cannot be added once it has answered a request."""
    return world.app()


@pytest.mark.parametrize("reads_the_session", [False, True])
def test_a_cacheable_page_varies_by_cookie_if_it_read_the_session(app, player, reads_the_session):
    @app.get("/me")
    def me():
        name = session.get("name", "") if reads_the_session else ""
        return name, {"Cache-Control": "max-age=60"}

    player.start("UDD")
    response = player.client.get("/me")
    assert response.headers["Cache-Control"] == "max-age=60"
    assert ("Cookie" in response.vary) == reads_the_session


def test_a_views_own_vary_is_kept(app, player):
    app.add_url_rule("/mine", view_func=lambda: ("", {"Vary": "Origin"}))
    assert {"Origin", "Cookie"} <= set(player.client.get("/mine").vary)


@pytest.fixture
def pass_minutes(app, player, monkeypatch):
    """A player has a result, and a login that lasts for 30 minutes."""
    app.config["PERMANENT_SESSION_LIFETIME"] = timedelta(minutes=30)
    app.add_url_rule("/login", "login", lambda: session.update(user_id="7") or "")
    app.add_url_rule("/who", "who", lambda: session.get("user_id", "nobody"))
    player.play("UDD", "UDD")
    player.client.get("/login")

    def pass_minutes(minutes):
        later = time.time() + 60 * minutes
        monkeypatch.setattr(time, "time", lambda: later)

    return pass_minutes


@pytest.mark.parametrize(
    ("minutes", "who"), [(29, "7"), (31, "nobody"), (5 * 525_600, "nobody"), (-60, "nobody")]
)
def test_past_the_lifetime_a_login_ends_and_the_records_stay(player, pass_minutes, minutes, who):
    assert player.client.get_cookie(COOKIE).max_age > 365 * 24 * 3600
    pass_minutes(minutes)
    assert player.client.get("/who").text == who
    assert player.open("/records").totals == [1, 1, 0, 0]
    # Playing signs the cookie afresh, which must not bring the login back.
    player.start("UDD")
    assert player.client.get("/who").text == who


def test_logging_in_again_begins_a_new_lifetime(player, pass_minutes):
    pass_minutes(20)
    player.client.get("/login")
    pass_minutes(20)
    assert player.client.get("/who").text == "7"
