"""Nothing erases the cookie, and its records can move. `Visitor` checks that no GET writes it."""

import time
from urllib.parse import parse_qs, urlsplit

import pytest

from bridge_web import create_app
from bridge_web.web import upgrades

from ..support.visitor import COOKIE, KEY, OTHER_KEY, Page

PAGES = ["/", "/new", "/daily", "/records", "/records/reset"]


@pytest.mark.parametrize("seconds", [-0.25, -2, -(10**8), 10**8])
def test_a_clock_that_disagrees_loses_nothing(player, monkeypatch, seconds):
    player.play("UDD", "U")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)
    assert player.press("D").grid == player.open().grid == ["O..", ".O."]
    assert player.client.get_cookie(COOKIE).max_age == 366 * 24 * 60 * 60


@pytest.mark.parametrize("cause", ["key", "version"])
def test_an_unreadable_cookie_is_announced_and_kept(app, player, monkeypatch, cause):
    player.play("UDD", "UDD")
    with monkeypatch.context() as newer_release:
        if cause == "version":
            newer_release.setattr(upgrades, "VERSION", 2)
            newer_release.setattr(upgrades, "UPGRADES", {1: dict})
        player.play("UDD", "U")
    cookie = player.cookie
    player = player.moved_to(create_app({"SECRET_KEY": OTHER_KEY}) if cause == "key" else app)
    assert (player.answer("D").notice, player.page.has("#unreadable")) == ("not-done", True)
    for path in PAGES:
        assert "덮어씁니다" in player.open(path).text("#unreadable")
    assert player.cookie == cookie
    if cause == "key":
        assert player.moved_to(app).open().grid == ["O..", "..."]
    player.start("UUU")
    assert not player.open("/new").has("#unreadable")


def test_a_request_without_the_cookie_leaves_it_and_its_open_page_alone(app, player):
    player.play("UDD", "U")
    stranger = app.test_client()
    for path in PAGES:
        stranger.get(path)
    assert stranger.get_cookie(COOKIE) is None
    player.client.set_cookie("bridge_web_csrf", stranger.get_cookie("bridge_web_csrf").value)
    assert player.press("D").grid == ["O..", ".O."]


@pytest.mark.parametrize(
    "header",
    [
        'a="open; {}; b=15"',
        "bridge_web=other; {}",
        "{}; bridge_web=other",
        "=; é;;{};x",
        "a=\\; {}",
    ],
)
def test_our_cookies_are_found_among_odd_neighbours(app, player, header):
    player.play("UDD", "U")
    cookies = header.format(f"{COOKIE}={player.cookie}; bridge_web_language=en")
    page = Page(app.test_client(use_cookies=False).get("/", headers={"Cookie": cookies}))
    assert (page.grid, page.soup.html["lang"]) == (["O..", "..."], "en")


def test_records_move_by_a_link_that_shows_them_first(player, friend, set_time):
    for day in 1, 2:
        set_time(f"2030-03-0{day}T12:00+09:00")
        player.play_daily(day)
    player.play("UDD", "DQ")
    link, days = player.transfer_link(), player.open("/daily").text("#daily")
    preview = friend.open(link + ").")
    assert (preview.totals, friend.cookie) == ([3, 2, 2, 2], None)
    for _ in range(2):
        page = friend.send(preview.form())
        assert (page.notice, page.totals) == ("merged", [3, 2, 2, 2])
    assert friend.open("/daily").text("#daily") == days


def test_merging_leaves_the_game_under_way(player, friend):
    link = friend.transfer_link()
    player.play("UDD", "U")
    player.accept(link)
    assert player.open().grid == ["O..", "..."]


def test_a_records_link_follows_rotation_and_is_no_challenge(player):
    player.play("UDD", "UDD")
    link = player.transfer_link()
    rotated = create_app({"SECRET_KEY": OTHER_KEY, "SECRET_KEY_FALLBACKS": [KEY]})
    assert player.moved_to(rotated).open(link).stat("crossed") == 1
    assert player.open(link.replace("/t/", "/c/")).status == 404
    for broken in link[:-1], link[:20] + link[21:], "/t/" + "z" * 5000:
        assert (player.open(broken).status, player.page.text("h1")) == (
            404,
            "열 수 없는 기록 링크입니다",
        )


def test_only_kakaotalk_is_offered_the_phones_own_browser(player, friend):
    link = player.play("UDD", "UDD").link
    assert not friend.open(link).has("#own-browser")
    page = friend.open(link, headers={"User-Agent": "Mozilla/5.0 (iPhone) KAKAOTALK 10.8.0"})
    address = urlsplit(page.soup.select_one("#own-browser")["href"])
    assert address[:3] == ("kakaotalk", "web", "/openExternal")
    assert (parse_qs(address.query), page.response.history) == (
        {"url": [f"http://localhost{link}"]},
        (),
    )


def test_only_a_script_from_other_files_is_told_to_reload(player):
    version = player.start("UUUU").soup.html["data-assets"]
    for sent, is_told in (version, False), ("older", True):
        player.headers = {"Prefer": "return=representation", "Bridge-Assets": sent}
        assert player.press("U").has("main [http-equiv=refresh]") == is_told
