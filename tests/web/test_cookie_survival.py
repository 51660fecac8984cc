"""The cookie survives wrong clocks, wrong keys, odd neighbours and every look at a page."""

import time

import pytest

from ..support.visitor import COOKIE, Page
from ..support.world import OTHER_KEY, world

PAGES = ["/", "/new", "/daily", "/records", "/records/reset"]


@pytest.mark.parametrize("seconds", [-0.25, -2, -(10**8), 10**8])
def test_a_clock_that_disagrees_loses_nothing(player, monkeypatch, seconds):
    player.play("UDD", "U")
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)
    assert player.press("D").grid == player.open().grid == ["O..", ".O."]
    assert player.client.get_cookie(COOKIE).max_age == 366 * 24 * 60 * 60


@pytest.mark.parametrize("cause", ["key", "version"])
def test_an_unreadable_cookie_is_announced_and_kept(app, player, cause):
    player.play("UDD", "U")
    if cause == "version":
        signer = app.session_interface.get_signing_serializer(app)
        player.cookie = signer.dumps(signer.loads(player.cookie) | {"version": 2})
    cookie = player.cookie
    player = player.moved_to(world.app(SECRET_KEY=OTHER_KEY) if cause == "key" else app)
    assert player.answer("D").notice is None
    assert player.page.has("#unreadable")
    assert not player.open("/records").has("#moving, #transfer")
    for path in PAGES:
        assert "기다리면 돌아올 수 있습니다" in player.open(path).text("#unreadable")
    assert player.cookie == cookie
    if cause == "key":
        assert player.moved_to(app).open().grid == ["O..", "..."]


@pytest.mark.parametrize("form", ["length", "preset", "daily", "accept", "reset", "merge", "name"])
def test_every_form_asks_before_it_replaces_an_unreadable_cookie(player, friend, form):
    path, fields = {
        "length": ("/new", {"length": "4", "rule": "checkpoint"}),
        "preset": ("/new", {"preset": "20"}),
        "daily": ("/daily", {}),
        "accept": (friend.play("UDD", "UDD").link, {}),
        "reset": ("/records/reset", {}),
        "merge": (friend.transfer_link(), {}),
        "name": ("/daily", {"nickname": "a"}),
    }[form]
    player.cookie = "unreadable"
    question = player.send(player.open(path).form(), **fields)
    unticked = player.send(question.form())
    assert question.status == 409
    assert unticked.status == 422
    assert unticked.error.startswith("[ERROR] 체크하지 않았습니다.")
    assert unticked.has("[name=replace][aria-describedby=error][autofocus]")
    assert player.cookie == "unreadable"
    assert unticked.has("#unreadable")
    assert question.form()[1].items() >= fields.items()
    assert not question.has("[name=replace]:is([checked], [type=hidden])")
    done = player.send(unticked.form(), replace="y")
    assert done.status == 200
    assert not done.has("#unreadable")


def test_an_answer_given_after_the_key_is_back_replaces_nothing(app, player):
    player.play("UDD", "U")
    wrong = player.moved_to(world.app(SECRET_KEY=OTHER_KEY))
    question = wrong.send(wrong.open().form(), preset="20")
    mended = wrong.moved_to(world.app(SECRET_KEY_FALLBACKS=[OTHER_KEY]))
    assert mended.send(question.form(), replace="y").has_notice
    assert mended.cookie == player.cookie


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
    assert page.grid == ["O..", "..."]
    assert page.soup.html["lang"] == "en"


@pytest.mark.parametrize("letters", ["", "U", "UU", "UUQ", "UDD"])
def test_looking_at_a_page_never_rewrites_the_cookie(player, letters):
    link = player.play("UUU", "UUU").link
    grid = player.play("UDD", letters).grid
    for path in (
        "/",
        "/new",
        "/daily",
        "/records",
        "/records/reset",
        "/?notice=stale",
        "/missing",
        link,
    ):
        assert "Set-Cookie" not in player.open(path).response.headers
    assert player.open().grid == grid
