"""The game as its description plays it: typed letters, and the text map after each."""

import json

import pytest
from playwright.sync_api import expect

from ..support.paths import FIXTURES
from ..support.tab import PHONE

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
    tab.pause()
    enter(tab, "U")
    tab.expect_path("U", 3)
    expect(tab.page.locator("[role=alert], .sent")).to_have_count(0)


def test_on_a_slow_link_a_refusal_drops_the_answers_behind_it_and_says_so(open_tab):
    tab = open_tab()
    tab.expects_failed_requests = True
    tab.start("UUDD")
    tab.click("D")
    tab.page.get_by_text("직접 입력").click()
    tab.slow_down(600)
    tab.page.keyboard.type("R\nU\nU\nu\nD\nD")
    alert = tab.page.get_by_role("alert")
    expect(alert).to_contain_text("소문자", timeout=15_000)
    tab.expect_posts(5)
    tab.expect_path("UU", 4)
    expect(alert).to_contain_text("처리하지 않았습니다")
    expect(tab.page.locator("#answer")).to_have_value("D")
    tab.page.keyboard.press("Enter")
    tab.expect_path("UUD", 4)


def test_typing_on_a_phone_keeps_the_counters_in_view(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UDD")
    tab.page.get_by_text("직접 입력").click()
    tab.page.set_viewport_size({"width": 390, "height": 300})  # as the keyboard leaves it
    for typed in "UUR":
        enter(tab, typed)
        for part in ".progress", "#answer":
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.95)
    tab.page.get_by_text("직접 입력").click()
    expect(tab.page.locator("#scene .progress")).to_contain_text("시도 2")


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
