"""Reload, Back, double sends and second tabs cost nothing."""

import time

import pytest

from ..support.visitor import COOKIE

DAY = 24 * 60 * 60


def assert_changes_nothing(player, old_form, **fields):
    current = player.open()
    cookie = player.cookie
    page = player.send(old_form, **fields)
    assert page.has_notice
    assert page.status == 200
    assert page.screen == current.screen
    assert page.grid == current.grid
    assert page.attempts == current.attempts
    assert player.cookie == cookie
    assert not player.open().has_notice


def pass_days(monkeypatch, days):
    later = time.time() + days * DAY
    monkeypatch.setattr(time, "time", lambda: later)


@pytest.mark.parametrize(("rule", "letters"), [("restart", "UURDRUDD"), ("checkpoint", "UURURDD")])
def test_no_moment_comes_round_again_and_the_form_before_it_does_not_act(player, rule, letters):
    forms = [player.open().form()]
    player.start("UDD", rule)
    for letter in letters:
        forms.append(player.page.form())
        player.press(letter)
        assert_changes_nothing(player, forms[-1], move="D", command="R")
    assert len({hidden["turn"] for _, hidden in forms}) == len(forms)
    assert_changes_nothing(player, forms[0], length="5")


def test_a_quit_is_not_undone_by_its_own_form(player):
    form = player.play("UDD", "D").form()
    player.press("Q")
    assert_changes_nothing(player, form, command="R")


def test_a_form_from_an_earlier_game_does_not_move_in_this_one(player):
    form = player.start("UDD").form()
    player.start("UDD")
    assert_changes_nothing(player, form, move="U")


def test_a_second_tab_cannot_take_the_other_pane_after_a_fall(player):
    player.start("UDD")
    second_tab = player.open().form()
    player.press("D")
    assert_changes_nothing(player, second_tab, move="U")


def test_a_stale_form_gets_the_notice_even_with_bad_input(player):
    form = player.start("UDD").form()
    player.press("U")
    assert_changes_nothing(player, form, move="x")


@pytest.mark.parametrize("days", [1, 365])
def test_a_page_left_open_still_works(player, monkeypatch, days):
    player.play("UDD", "U")
    pass_days(monkeypatch, days)
    assert player.press("D").grid == ["O..", ".O."]


def test_the_cookie_outlasts_the_browser_for_a_year(player):
    player.start("UDD")
    assert (
        365 * DAY < player.client.get_cookie(COOKIE).expires.timestamp() - time.time() < 400 * DAY
    )
