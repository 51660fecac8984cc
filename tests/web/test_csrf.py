"""Forms with a bad CSRF token, and browsers that have lost or block their cookies."""

import pytest

from ..support.visitor import COOKIE, CSRF_COOKIE, Visitor
from ..support.world import world


@pytest.mark.parametrize(
    ("path", "token"),
    [
        *(("/", token) for token in ["", "forged", "é"]),
        *((path, None) for path in ["/", "/new", "/daily", "/records/reset", "/c/", "/t/"]),
    ],
)
def test_every_form_needs_its_csrf_token(crossing, friend, path, token):
    if path == "/c/":
        path = friend.play("UUU", "UUU").link
    elif path == "/t/":
        friend.play("UUU", "UUU")
        path = friend.transfer_link()
    page = crossing.send((path, crossing.page.form()[1]), move="D", length="5", csrf_token=token)
    assert page.status == 400
    assert page.screen == "error"
    assert page.soup.select_one("main a")["href"] == path


def test_another_players_token_is_refused(crossing, friend):
    token = friend.open().form()[1]["csrf_token"]
    assert crossing.send(crossing.page.form(), move="D", csrf_token=token).status == 400


def test_with_cookies_blocked_the_advice_leads_to_the_challenge(player, friend):
    link = friend.play("UDD", "UDD").link
    form = player.open(link).form()
    player.clear_cookies()
    page = player.send(form)
    assert page.status == 400
    assert page.text("h1") == "쿠키가 필요합니다"
    assert player.switch_to_english().text("h1") == "The game needs a cookie"
    player.clear_cookies()
    invitation = player.open(player.page.soup.select_one("main a")["href"])
    assert player.send(invitation.form()).text("#kind") == "Challenge"


def test_once_cookies_are_allowed_sending_again_no_longer_blames_them(player):
    form = player.open().form()
    player.clear_cookies()
    player.send(form, length="5")
    assert "오래된 화면" in player.send(form, length="5").text("h1")
    assert player.send(player.go_back().form(), length="5").screen == "crossing"


@pytest.mark.parametrize("cleared", [[COOKIE], [COOKIE, CSRF_COOKIE]])
def test_a_cookie_cleared_mid_game_is_not_called_blocked(player, cleared):
    player.play("UDD", "U")
    for name in cleared:
        player.client.delete_cookie(name)
    page = player.answer("D")
    assert "사라" in page.text()
    page = player.open(page.soup.select_one("main a")["href"])
    assert page.screen == "start"
    assert player.send(page.form(), length="3").screen == "crossing"


def test_the_first_of_two_first_visit_tabs_is_led_back_to_a_form_that_works(player):
    first_tab = player.open().form()
    player.clear_cookies()  # both tabs asked before either had a cookie
    player.open()
    assert player.send(first_tab, length="10").status == 400
    assert player.send(player.go_back().form(), length="10").screen == "crossing"


@pytest.mark.parametrize("is_proxied", [False, True])
def test_where_cookies_need_https_the_advice_says_so(is_proxied):
    player = Visitor(world.app(BEHIND_TLS_PROXY=is_proxied))
    form = player.open().form()
    player.clear_cookies()
    assert ("HTTPS가 필요" in player.send(form, length="3").text()) == is_proxied


@pytest.mark.parametrize("header", ["X-CSRFToken", "X-CSRF-Token"])
def test_the_token_may_come_in_a_header(player, header):
    token = player.start("UDD").form()[1]["csrf_token"]
    page = player.open("/", "POST", data={"move": "U"}, headers={header: token})
    assert page.grid == ["O..", "..."]


def test_flask_wtfs_setting_switches_the_check_off():
    player = Visitor(world.app(WTF_CSRF_ENABLED=False))
    player.open("/new", "POST", data={"length": "3"})
    assert player.open("/", "POST", data={"move": "U"}).grid == ["O..", "..."]


def test_without_the_default_check_the_games_own_forms_still_need_their_token():
    player = Visitor(world.app(WTF_CSRF_CHECK_DEFAULT=False))
    links = player.play("UDD", "UDD").link, player.transfer_link()
    player.play("UDD", "U")
    cookie = player.cookie
    for path in "/", "/new", "/daily", "/records/reset", *links:
        assert player.open(path, "POST", data={"move": "D", "length": "3"}).status == 400
    assert player.cookie == cookie


@pytest.mark.parametrize("is_typed", [False, True])
def test_after_a_refused_token_one_press_leads_back_into_the_game(crossing, is_typed):
    form = crossing.page.form("#typed form" if is_typed else "#controls")
    assert crossing.send(form, move="D", csrf_token="forged").status == 400
    page = crossing.go_back()
    assert page.grid == ["O..", "..."]
    assert page.has(".typed #typed") == is_typed
