"""Nothing erases the cookie, and its records can move. `Visitor` checks that no GET writes it."""

import time

import pytest

from bridge_web import create_app

from ..support.visitor import COOKIE, Page, Visitor
from ..support.world import KEY, OTHER_KEY, world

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
    assert (player.answer("D").notice, player.page.has("#unreadable")) == ("not-done", True)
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
    assert (question.status, unticked.status, player.cookie) == (409, 409, "unreadable")
    assert unticked.has("#unreadable")
    assert question.form()[1].items() >= fields.items()
    assert not question.has("[name=replace]:is([checked], [type=hidden])")
    done = player.send(unticked.form(), replace="y")
    assert (done.status, done.has("#unreadable")) == (200, False)


def test_an_answer_given_after_the_key_is_back_replaces_nothing(app, player):
    player.play("UDD", "U")
    wrong = player.moved_to(world.app(SECRET_KEY=OTHER_KEY))
    question = wrong.send(wrong.open().form(), preset="20")
    mended = wrong.moved_to(world.app(SECRET_KEY_FALLBACKS=[OTHER_KEY]))
    assert mended.send(question.form(), replace="y").has_notice
    assert mended.cookie == player.cookie


def test_a_whole_link_that_the_key_cannot_open_is_not_called_cut_short(player):
    link, records = player.play("UDD", "UDD").link, player.transfer_link()
    elsewhere = Visitor(world.app(SECRET_KEY=OTHER_KEY), **{"Accept-Language": "en"})
    for whole in link, link + ").", records:
        assert "key" in elsewhere.open(whole).text()
        assert "cut short" not in elsewhere.page.text()
    assert "cut short" in elsewhere.open(link[:-1] + ").").text()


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
    preview = friend.open(link + "lol%0A).")
    assert "결과 2일 치" in preview.text("#days")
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


@pytest.mark.parametrize(
    ("agent", "way_out"),
    [
        ("KAKAOTALK 10.8.0", "kakaotalk://web/openExternal?url=http%3A%2F%2Flocalhost%2Fdaily"),
        ("Line/14.2.0", "http://localhost/daily?openExternalBrowser=1"),
        *[(agent, None) for agent in ("Instagram 320", "NAVER(inapp; 1)", "[FBAN/", "[FBAV/4")],
    ],
)
def test_an_in_app_browser_gets_a_way_out_or_advice(player, agent, way_out):
    assert not player.open("/daily").has("#own-browser")
    page = player.open("/daily", headers={"User-Agent": f"Mozilla/5.0 (iPhone) {agent}"})
    assert page.soup.select_one("#own-browser").get("href") == way_out
    assert ("앱 메뉴" in page.text("#own-browser")) == (way_out is None)


def test_the_records_link_warns_of_a_streak_that_it_cannot_carry(player, set_time):
    player.play_daily()
    set_time("2030-03-02T23:00+09:00")
    player.start_daily()
    bridge = world.todays_bridge
    set_time("2030-03-03T09:00+09:00")
    assert "1일 연속 성공" in player.open("/records").text("#unfinished")
    player.open()
    player.press(bridge)
    assert not player.open("/records").has("#unfinished")


def test_a_merge_that_makes_the_daily_practice_says_so_first(player, friend):
    friend.play_daily()
    link = friend.transfer_link()
    unwarned = player.open(link)
    player.start_daily()
    warned = player.send(unwarned.form())
    assert (unwarned.has("#leaving"), warned.notice) == (False, "not-done")
    assert "연습으로 바뀝니다" in warned.text("#leaving")
    player.send(warned.form())
    assert player.open().text("#kind") == "연습 · 오늘의 다리"


def test_a_day_quit_here_and_crossed_there_is_a_success_on_every_page(player, friend):
    player.play_daily(quits=True)
    friend.play_daily(1)
    assert player.accept(friend.transfer_link()).totals == [1, 1, 1, 1]
    page = player.open("/daily")
    assert (page.share[2][:2], page.has("[aria-current][data-outcome=clean]")) == ("성공", True)


def test_only_a_script_from_other_files_is_told_to_reload(player):
    version = player.start("UUUU").soup.html["data-assets"]
    for sent, is_told in (version, False), ("older", True):
        player.headers = {"Prefer": "return=representation", "Bridge-Assets": sent}
        assert player.press("U").has("main [http-equiv=refresh]") == is_told
