"""The game as its description plays it: typed letters, and the text map after each."""

import json

import pytest
from playwright.sync_api import expect

from ..support.paths import FIXTURES
from ..support.strategies import OTHER
from ..support.tab import PHONE
from ..support.world import world

GAMES = json.loads((FIXTURES / "games.json").read_text(encoding="utf-8"))


def enter(tab, text):
    """Type into whatever has the focus, and wait for the answer."""
    with tab.page.expect_response(lambda response: response.status in (200, 422)):
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Enter")
    expect(tab.page.locator("[data-pending]")).to_have_count(0)


@pytest.fixture(params=[True, False], ids=["script", "no script"])
def tab(request, open_tab):
    tab = open_tab(java_script_enabled=request.param, viewport={"width": 1366, "height": 680})
    tab.start("UDD")
    expect(tab.page.locator("#answer")).to_be_hidden()
    tab.page.get_by_text("직접 입력").click()
    expect(tab.page.locator("#answer")).to_be_focused()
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
    expect(tab.page.get_by_label("이동할 칸을 선택해주세요. (위: U, 아래: D)")).to_be_focused()
    for part in "#scene", "#map", "[for=answer]", "#answer", "#error":
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    enter(tab, "U")
    tab.expect_path("U", 3)
    expect(tab.page.locator("[role=alert], .sent")).to_have_count(0)


def test_it_takes_the_buttons_place_and_one_press_brings_them_back(tab):
    expect(tab.button("U")).to_be_attached()
    expect(tab.button("U")).to_be_hidden()
    enter(tab, "U")
    tab.page.get_by_text("버튼으로 하기").click()
    expect(tab.page.locator("#answer")).to_be_hidden()
    tab.click("D")
    tab.page.reload()
    expect(tab.button("U")).to_be_visible()
    tab.expect_path("UD", 3)


@pytest.mark.parametrize("height", [220, 300])
def test_with_a_phones_keyboard_up_the_field_its_error_and_the_step_are_in_view(open_tab, height):
    tab = open_tab(**PHONE)
    tab.expects_failed_requests = True
    tab.start("UDD")
    tab.page.get_by_text("직접 입력").click()
    tab.page.set_viewport_size({"width": 390, "height": height})
    for typed, step in ("U", 2), ("U", 2), ("r", 2), ("R", 1), ("u", 1):
        enter(tab, typed)
        expect(tab.page.locator("#typed-step")).to_have_text(f"{step} / 3칸")
        for part in "#typed-step", "#answer", *(["#error"] if typed.islower() else []):
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.95)


def typing_on_a_slow_link(open_tab, bridge, latency=500):
    tab = open_tab(**PHONE)
    tab.expects_failed_requests = True
    tab.start(bridge)
    tab.page.get_by_text("직접 입력").click()
    tab.slow_down(latency)
    return tab


@pytest.mark.parametrize(("delay", "latency"), [(0, 0), (0, 400), (300, 0)])
def test_every_answer_is_judged_in_order_whatever_became_of_the_one_before(
    open_tab, delay, latency
):
    tab = typing_on_a_slow_link(open_tab, "UDD", latency)
    statuses = []
    tab.page.on("response", lambda sent: sent.request.post_data and statuses.append(sent.status))
    judged = [("u", 422), ("U", 200), ("U", 200), ("D", 422), ("r", 422), ("R", 200), ("U", 200)]
    tab.page.keyboard.type("".join(f"{answer}\n" for answer, _ in judged), delay=delay)
    expect(tab.page.locator("[data-stat=attempts]")).to_have_text("2", timeout=15_000)
    tab.expect_path("U", 3)
    assert statuses == [status for _, status in judged]


def test_one_mistake_after_another_gets_its_own_error_with_no_pause(tab):
    tab.expects_failed_requests = True
    for typed, cause in ("u", "소문자"), (" ", "공백만"), ("", "아무것도"):
        enter(tab, typed)
        expect(tab.page.get_by_role("alert")).to_contain_text(cause)
        expect(tab.page.locator("#answer")).to_be_focused()


def test_behind_a_fall_a_tap_is_dropped_and_a_typed_answer_is_not(open_tab):
    tab = open_tab(**PHONE)
    tab.start("UDU")
    held = []
    tab.intercept(lambda route: held.append(route), times=1)
    for _ in range(2):
        tab.pane("D", 1).tap()
    tab.page.click("#type-it")
    tab.page.keyboard.type("R\nU\n")
    tab.wait_until(lambda: held)
    held[0].continue_()
    tab.expect_path("U", 3)
    tab.expect_posts(3)


def test_a_tap_on_the_picture_closes_the_keyboard_and_plays_nothing(open_tab):
    tab = typing_on_a_slow_link(open_tab, "UDD", latency=0)
    tab.pane("U", 1).tap()
    expect(tab.page.locator("#answer")).not_to_be_focused()
    tab.pane("D", 1).click()
    tab.expect_posts(0)


def test_with_the_keyboard_up_a_waiting_answer_shows_beside_the_field(open_tab):
    tab = typing_on_a_slow_link(open_tab, "UDD", latency=2500)
    tab.page.set_viewport_size({"width": 390, "height": 300})
    tab.page.keyboard.type("U\nD\n")
    waiting = tab.page.locator("#waiting")
    expect(waiting).to_be_in_viewport(ratio=0.95)
    expect(waiting).to_contain_text("U D")
    tab.expect_path("UD", 3)
    expect(waiting).to_be_hidden()


def test_a_typed_q_says_what_quitting_a_daily_costs_and_how_to_go_on(open_tab):
    tab = open_tab()
    tab.page.goto("/daily")
    tab.follow("#daily button")
    tab.press(OTHER[world.todays_bridge[0]])
    tab.page.click("#type-it")
    tab.page.keyboard.type("Q\n")
    expect(tab.page.get_by_text("Q를 한 번 더").first).to_be_in_viewport()
    enter(tab, "Q")
    expect(tab.page.locator("#result")).to_contain_text("실패")


def test_the_field_stays_open_after_a_reload_a_change_of_language_and_play_again(tab):
    field = tab.page.locator("#answer")
    for typed, leave in [
        ("U", tab.page.reload),
        ("D", lambda: tab.follow("[hreflang=en]")),
        ("D", lambda: tab.follow("#again button")),
    ]:
        enter(tab, typed)
        leave()
        expect(field).to_be_focused()


@pytest.mark.parametrize("way_out", ["#options [href^='/new']", ".brand", "[hreflang=en]"])
def test_going_back_to_the_buttons_is_remembered_until_an_address_asks_for_typing(tab, way_out):
    enter(tab, "U")
    tab.page.get_by_text("버튼으로 하기").click()
    tab.follow(way_out)
    if "new" in way_out:
        tab.follow("[name=preset][value='3']")
    tab.page.wait_for_load_state()
    expect(tab.button("U")).to_be_visible()
    tab.page.goto("/?typed=1")
    expect(tab.page.locator("#answer")).to_be_focused()
