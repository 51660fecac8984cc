"""The game as its description plays it: typed letters, and the text map after each."""

import json

import pytest
from playwright.sync_api import expect

from ..support.paths import FIXTURES

GAMES = json.loads((FIXTURES / "games.json").read_text(encoding="utf-8"))


def enter(tab, text):
    """Type into whatever has the focus, and wait for the answer."""
    with tab.page.expect_response(lambda response: response.status in (200, 422)):
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Enter")


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def tab(request, open_tab):
    tab = open_tab(java_script_enabled=request.param)
    tab.start("UDD")
    expect(tab.page.locator("#answer")).to_be_hidden()
    tab.page.get_by_text("직접 입력").click()
    tab.page.focus("#answer")
    return tab


@pytest.mark.parametrize("game", GAMES[:2], ids=["success", "quit"])
def test_the_sample_games_can_be_typed(tab, game):
    *inputs, last = game["inputs"]
    for typed, rows in zip(inputs, game["after"], strict=False):
        enter(tab, typed)
        expected = "\n".join(rows or ["[  ]", "[  ]"])
        expect(tab.page.locator("pre#map")).to_have_js_property("textContent", expected)
        expect(tab.page.locator("#answer")).to_be_focused()
    enter(tab, last)
    final = "\n".join(game["final"])
    expect(tab.page.locator("#result pre")).to_have_js_property("textContent", final)
    expect(tab.page.locator("#result")).to_contain_text(f"총 시도한 횟수: {game['attempts']}")


@pytest.mark.parametrize(("typed", "cause"), [("u", "소문자"), ("", "아무것도"), (" ", "공백만")])
def test_a_typed_mistake_gets_its_own_error(tab, typed, cause):
    tab.expects_failed_requests = True
    enter(tab, typed)
    expect(tab.page.get_by_role("alert")).to_contain_text(cause)
    expect(tab.page.locator("#answer")).to_be_focused()
    enter(tab, "U")
    tab.expect_path("U", 3)
    expect(tab.page.locator("[role=alert], samp")).to_have_count(0)


def test_on_a_slow_link_answers_are_taken_in_order_and_each_refusal_shows(open_tab):
    tab = open_tab()
    tab.expects_failed_requests = True
    tab.start("UDD")
    tab.page.get_by_text("직접 입력").click()
    tab.slow_down(400)
    tab.page.keyboard.type("u\nU\nU\nD\nR\nU\nD\nD")
    for advice in "소문자", "재시도는 R":
        tab.page.wait_for_function(f"() => document.body.textContent.includes('{advice}')")
    tab.expect_path("UD", 3)
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2")
    expect(tab.page.locator("#answer")).to_have_value("D")


def test_the_field_stays_open_after_a_reload_a_change_of_language_and_play_again(tab):
    field = tab.page.locator("#answer")
    for typed, leave in [
        ("U", tab.page.reload),
        ("D", lambda: tab.follow("[hreflang=en]")),
        ("D", lambda: tab.follow("#again button")),
    ]:
        enter(tab, typed)
        tab.pause()
        leave()
        expect(field).to_be_focused()
