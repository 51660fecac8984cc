"""Every tap that was meant lands, and no other."""

import pytest
from playwright.sync_api import expect

from ..support.strategies import OTHER
from ..support.tab import LONG, PHONE, centre
from ..support.world import world


@pytest.fixture
def tab(open_tab):
    return open_tab(**PHONE)


@pytest.mark.parametrize("target", ["buttons", "panes"])
def test_quick_taps_all_land_and_do_not_zoom(tab, target):
    tab.page.set_viewport_size({"width": 820, "height": 664})
    tab.start(LONG[:13])
    tab.slow_down(100)
    controls = [
        tab.button(side) if target == "buttons" else tab.pane(side, step)
        for step, side in enumerate(LONG[:12], 1)
    ]
    for place in list(map(centre, controls)):
        tab.page.touchscreen.tap(*place)
    tab.expect_path(LONG[:12], 13)
    assert tab.page.evaluate("() => visualViewport.scale") == 1


@pytest.mark.parametrize("latency", [0, 400])
def test_a_tap_on_any_other_pane_only_draws_the_eye(tab, latency):
    tab.start("UUUUU")
    tab.slow_down(latency)
    for side, step in ("U", 1), ("U", 1), ("D", 1), ("D", 3), ("D", 5):
        tab.page.touchscreen.tap(*centre(tab.pane(side, step)))
    tab.expect_path("U", 5)
    tab.page.touchscreen.tap(*centre(tab.pane("U", 4)))
    assert tab.pane("U", 2).evaluate("pane => pane.getAnimations().length")
    tab.expect_posts(1)
    expect(tab.page.locator("main")).to_be_focused()


def test_a_pane_too_narrow_to_aim_at_plays_nothing_and_points_to_the_buttons(tab):
    def look_of_next_pane():
        return tab.pane("U", 1).evaluate("td => getComputedStyle(td, '::after').content")

    tab.start(LONG[:16])
    for side, offset in ("D", 0), ("D", 10), ("U", -10), ("U", 0):
        x, y = centre(tab.pane(side, 1))
        tab.page.touchscreen.tap(x + offset, y)
    assert tab.button("U").evaluate("button => button.getAnimations().length")
    tab.expect_posts(0)
    assert look_of_next_pane() == "none"
    expect(tab.pane("U", 1)).not_to_have_css("cursor", "pointer")

    tab.page.set_viewport_size({"width": 820, "height": 664})
    assert 24 < tab.pane("U", 1).bounding_box()["width"] < 44
    tab.pane("U", 1).tap()
    tab.expect_posts(0)

    tab.page.set_viewport_size({"width": 1100, "height": 664})
    expect(tab.pane("U", 1)).to_have_css("cursor", "pointer")
    assert look_of_next_pane() == '"?"'
    tab.pane("U", 1).tap()
    tab.expect_path("U", 16)


@pytest.mark.parametrize("side", "UD")
def test_a_touch_up_to_12_px_off_the_glass_means_that_pane(tab, side):
    tab.start(side * 5)
    for step, (across, down) in enumerate([(1, 0), (-1, 0), (0, 1), (0, -1)], 1):
        pane = tab.pane(side, step)
        width, height = pane.evaluate("""(td) => ["width", "height"].map(
            (name) => parseFloat(getComputedStyle(td, "::before")[name]))""")
        x, y = centre(pane)
        tab.touch(x + across * (width / 2 + 12), y + down * (height / 2 + 12))
        tab.expect_path(side * step, 5)


def test_a_press_that_spans_an_answer_lands(open_tab):
    tab = open_tab()
    tab.start("UUUUU")
    for count, control in (1, tab.button("U")), (3, tab.pane("U", 4)):
        tab.page.mouse.move(*centre(control))
        tab.page.mouse.down()
        tab.type("U")
        tab.expect_path("U" * count, 5)
        tab.page.mouse.up()
        tab.expect_path("U" * (count + 1), 5)


def test_a_drag_or_a_pinch_on_the_bridge_is_no_move(tab):
    tab.start("UUU")
    devtools = tab.page.context.new_cdp_session(tab.page)
    x, y = centre(tab.pane("U", 1))
    for fingers in [(0, -8)], [(-6, 0), (6, 0)]:
        for frame in range(1, 9):
            points = [{"x": x + dx * frame, "y": y + dy * frame} for dx, dy in fingers]
            kind = "touchMove" if frame > 1 else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.expect_posts(0)


@pytest.mark.parametrize("latency", [0, 400])
def test_a_quick_first_move_after_retry_lands(tab, latency):
    tab.start("UUUU")
    up = centre(tab.button("U"))
    tab.click("D")
    tab.slow_down(latency)
    for place in centre(tab.button("R")), up, up, up:
        tab.page.touchscreen.tap(*place)
        tab.page.wait_for_timeout(150)
    tab.expect_path("UUU", 4)


@pytest.mark.parametrize("letter", "RQ")
def test_retry_and_quit_show_at_once_that_they_were_pressed(tab, letter):
    tab.start("UUU")
    tab.click("D")
    tab.slow_down(3000)
    tab.button(letter).tap()
    assert tab.page.is_visible("#moves" if letter == "R" else "[value=Q][aria-pressed=true]")


def test_without_a_script_a_double_tap_on_the_fatal_move_hits_no_button(open_tab):
    tab = open_tab(java_script_enabled=False, **PHONE)
    for bridge, letter, grid in ("DDD", "U", ("X..", "...")), ("UUU", "D", ("...", "X..")):
        tab.start(bridge)
        place = centre(tab.button(letter))
        tab.page.touchscreen.tap(*place)
        tab.expect_grid(*grid)
        tab.page.touchscreen.tap(*place)
        tab.expect_posts(1)


@pytest.mark.parametrize("how", ["key", "tap"])
def test_quitting_a_daily_takes_a_second_press(tab, how):
    tab.page.goto("/new")
    tab.follow("#daily button")
    tab.pause()
    while not tab.button("Q").count():
        tab.click("U")
    expect(tab.page.locator("#cost")).to_be_hidden()
    heard = tab.listen()
    if how == "key":
        tab.type("Q")
    else:
        tab.button("Q").dblclick()
    assert "실패로 기록" in heard()[0]
    expect(tab.button("Q")).to_contain_text("정말 종료")
    expect(tab.page.locator("#cost")).to_be_visible()
    tab.pause()
    expect(tab.page.locator("#result")).to_have_count(0)
    tab.type("Q") if how == "key" else tab.button("Q").tap()
    expect(tab.page.locator("#result")).to_contain_text("실패")


def test_without_a_script_every_fall_says_what_quitting_a_daily_costs(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto("/new")
    tab.follow("#daily button")
    tab.click(OTHER[world.todays_bridge[0]])
    expect(tab.page.locator("#cost")).to_be_visible()
