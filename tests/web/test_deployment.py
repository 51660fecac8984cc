"""Key rotation, proxies and headers."""

import json
import time

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from bridge_web import create_app

from ..support.visitor import Visitor
from ..support.world import KEY, OTHER_KEY, world

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "localhost:8443",
    "X-Forwarded-Prefix": "/bridge",
}


def test_rotation_keeps_games_open_pages_records_and_links(player, monkeypatch):
    link = player.play("UUU", "UUU").link
    player.play("UDD", "U")
    monkeypatch.setenv("BRIDGE_WEB_SECRET_KEY_FALLBACKS", json.dumps([KEY]))
    player = player.moved_to(create_app({"SECRET_KEY": OTHER_KEY}))
    assert player.press("D").grid == ["O..", ".O."]
    assert Visitor(player.client.application).accept(link).screen == "crossing"

    # That move put everything under the new key, so the old one can go.
    player = player.moved_to(create_app({"SECRET_KEY": OTHER_KEY, "SECRET_KEY_FALLBACKS": []}))
    assert player.press("D").screen == "won"
    assert player.open("/records").stat("crossed") == 2
    assert player.open(link).status == 404


def test_forwarded_headers_are_ignored_by_default(player):
    player.headers = FORWARDED
    assert player.play("UUU", "UUU").text("#challenge").startswith("http://localhost/c/")


def test_behind_a_proxy_links_are_https_and_under_the_prefix(player):
    player.play("UUU", "UUU")
    player = player.moved_to(create_app({"SECRET_KEY": KEY, "BEHIND_TLS_PROXY": True}))
    player.headers = FORWARDED
    assert player.open().text("#challenge").startswith("https://localhost:8443/bridge/c/")
    for path in "/", "/new", "/records", "/records/reset", "/missing":
        for tag in player.open(path).soup.select(
            "[href]:not(#challenge, #transfer), [src], [action]"
        ):
            assert (tag.get("href") or tag.get("src") or tag["action"]).startswith("/bridge/")


@pytest.mark.parametrize("path", ["/", "/language/en"])
def test_behind_a_proxy_cookies_are_secure_and_under_the_prefix(path):
    client = create_app({"SECRET_KEY": KEY, "BEHIND_TLS_PROXY": True}).test_client()
    attributes = client.get(path, headers=FORWARDED).headers["Set-Cookie"].split("; ")
    assert {"Secure", "Path=/bridge"} <= set(attributes)


@pytest.mark.parametrize("prefix", ["//example.org", "/\\example.org", "https://example.org"])
def test_a_prefix_cannot_lead_off_the_site(prefix):
    client = create_app({"SECRET_KEY": KEY, "BEHIND_TLS_PROXY": True}).test_client()
    assert client.get("/language/en", headers={"X-Forwarded-Prefix": prefix}).location == "/"


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *[(host, 200) for host in ("game.test:8000", "GAME.test", "a.Site.test", "[::1]:8000")],
        *[(host, 400) for host in ("other.test", "a.game.test", "[::2]", "10.0.0.1", "a..b", "")],
    ],
)
def test_allowed_hosts_can_be_set_and_the_health_check_needs_none(monkeypatch, host, status):
    monkeypatch.setenv("BRIDGE_WEB_TRUSTED_HOSTS", '["Game.Test", ".site.test", "[::1]"]')
    app = create_app({"SECRET_KEY": KEY})

    def status_of(path, **options):
        environ = create_environ(path, **options) | {"HTTP_HOST": host}
        return int(run_wsgi_app(app, environ, buffered=True)[1][:3])

    assert [status_of("/"), status_of("/healthz")] == [status, 200]
    assert status_of("/", method="POST", data="U" * 20_000) == 413


@pytest.mark.parametrize("path", ["/", "/missing", "/healthz"])
def test_security_headers(app, path):
    headers = app.test_client().get(path).headers
    policy = headers["Content-Security-Policy"]
    assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"


def test_the_health_check_sets_no_cookie(app):
    response = app.test_client().get("/healthz")
    assert response.status_code == 200
    assert response.headers.get("Set-Cookie") is None


@pytest.mark.parametrize("setting", ["SESSION_COOKIE_PATH", "APPLICATION_ROOT"])
def test_cookies_follow_flasks_settings_for_their_path(setting):
    headers = run_wsgi_app(world.app(**{setting: "/games"}), create_environ())[2]
    assert "Path=/games" in headers["Set-Cookie"].split("; ")


def test_a_page_says_what_it_varies_with(player):
    assert set(player.open().response.vary) == {"Cookie", "Accept-Language", "Accept-Encoding"}


@pytest.mark.parametrize(("prefix", "is_logged"), [("/games/bridge", False), ("/a b", True)])
def test_a_prefix_that_is_dropped_is_logged(caplog, prefix, is_logged):
    client = world.app(BEHIND_TLS_PROXY=True).test_client()
    client.get("/", headers={"X-Forwarded-Prefix": prefix})
    assert (f"The request said {prefix!r}" in caplog.text) == is_logged


@pytest.mark.parametrize(
    ("config", "header", "what_to_set"),
    [
        ({"TRUSTED_HOSTS": ["a.test"]}, "Host", "BRIDGE_WEB_TRUSTED_HOSTS"),
        ({}, "X-Forwarded-Proto", "BRIDGE_WEB_BEHIND_TLS_PROXY=true"),
        ({"BEHIND_TLS_PROXY": True}, "X-Forwarded-Prefix", "/games/bridge"),
    ],
)
def test_a_hosts_mistake_is_logged_once_an_hour_in_one_short_line(
    caplog, monkeypatch, config, header, what_to_set
):
    client = world.app(**config).test_client()
    client.get("/new", headers={"Host": "a.test"})
    assert caplog.messages == []
    for number in range(3):
        client.get("/new", headers={header: f"https{number}\x1b[2J\x85" + "a" * 999})
    (line,) = caplog.messages
    assert what_to_set in line
    assert line.isprintable()
    assert len(line) < 300
    an_hour_later = time.monotonic() + 3601
    monkeypatch.setattr(time, "monotonic", lambda: an_hour_later)
    client.get("/new", headers={header: "https"})
    assert len(caplog.messages) == 2
