"""Host names, slashes and redirects."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from werkzeug.test import create_environ, run_wsgi_app

from ..support.strategies import header_text
from ..support.visitor import COOKIE
from ..support.world import world


@pytest.mark.parametrize("path", ["/records", "/new", "/daily"])
def test_a_trailing_slash_is_the_same_page(player, path):
    assert player.open(f"{path}/").text("h1") == player.open(path).text("h1")


@given(header_text)
@example("a" * 300)
@example("a..b")
@example("xn--")
@example("localhost:99999")
@example("[::1")
def test_an_odd_host_is_served_or_refused(app, player, host):
    if not player.cookie:
        player.play("UUU", "DQ")  # the result is the page that uses the host
    environ = create_environ(headers={"Cookie": f"{COOKIE}={player.cookie}"})
    body, status, _ = run_wsgi_app(app, environ | {"HTTP_HOST": host}, buffered=True)
    assert status[:3] in ("200", "400")
    assert b":///" not in b"".join(body)


@given(st.text())
@example("//example.org")
@example("/\\example.org")
@example("/\t/example.org")
@example("https://example.org")
def test_no_redirect_leaves_the_site(app, target):
    location = app.test_client().get("/language/en", query_string={"next": target}).location
    assert re.fullmatch(r"/([\w%.~-][\w%.~/-]*)?", location)


def test_doubled_slashes_do_not_redirect(player):
    assert player.open("/records//reset").status == 404


@pytest.mark.parametrize("target", ["/" + "a" * 32_000, "/" + "가" * 200], ids=["long", "quoted"])
def test_an_overlong_way_back_leads_to_the_game(app, target):
    assert app.test_client().get("/language/en", query_string={"next": target}).location == "/"


@pytest.mark.parametrize("host", ["my_game.lan", "bridge_web:8000", "a:99999"])
def test_a_host_that_cannot_be_in_a_link_is_explained_and_gives_none(app, player, host):
    player.play_daily()
    for path in "/", "/daily", "/records":
        environ = create_environ(path, headers={"Cookie": f"{COOKIE}={player.cookie}"})
        html = b"".join(run_wsgi_app(app, environ | {"HTTP_HOST": host})[0]).decode()
        assert "밑줄(_) 없이" in html
        assert not re.search('id="(challenge|transfer)"|og:url|og:image|:///', html)
    listed = world.app(TRUSTED_HOSTS=["good.test"])
    assert (
        "밑줄(_) 없이" in b"".join(run_wsgi_app(listed, environ | {"HTTP_HOST": host})[0]).decode()
    )


def test_a_host_with_an_empty_port_is_that_host(app, player):
    player.play_daily()
    environ = create_environ(headers={"Cookie": f"{COOKIE}={player.cookie}"})
    html = b"".join(run_wsgi_app(app, environ | {"HTTP_HOST": "127.0.0.1:"})[0]).decode()
    assert "http://127.0.0.1/c/" in html
